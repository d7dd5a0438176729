import type { GameNumbers } from "../../../club/games/numbers.js";
import { isClockPaused } from "../../../club/games/pauses.js";
import { type GameRecord, opponentSide, sideOf, waitsFor } from "../../../club/games/record.js";
import type { Coming } from "../../../club/lobby/listing.js";
import type { TournamentRow } from "../../../club/tournaments/record.js";
import { seatOf } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, pager } from "../../ui/message.js";
import { levelName, playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, plainLabel, small } from "../../ui/text.js";
import { tournamentList } from "../lobby/lists.js";
import { pageOf } from "../paging.js";
import { clockName } from "../terms/views.js";
import { scoreOf } from "./result.js";
import { deadlineText } from "./status.js";

const PAGE_SIZE = 5;

/** What tells a game from the player's others with the same opponent. */
export function gameFacts(render: RenderOptions, record: GameRecord, playerId: string): string {
  const { t } = render;
  const side = sideOf(record, playerId) ?? "first";
  return joinWithDots(
    t(`seat.${seatOf(record.game, side)}`),
    t("review.move", { number: record.moves.length + 1 }),
    scoreOf(record, side),
    t(record.stakes === "rated" ? "stakes.rated" : "stakes.casual"),
    clockName(render, record),
  );
}

interface GamesList {
  readonly records: readonly GameRecord[];
  readonly numbers: GameNumbers;
  /** This channel's unfinished tournaments. `elsewhere` has those that can be joined in other channels. */
  readonly tournaments: readonly TournamentRow[];
  readonly elsewhere: readonly Coming[];
  readonly hasPast: boolean;
}

export function gamesView(
  render: RenderOptions,
  { records, numbers, tournaments, elsewhere, hasPast }: GamesList,
  playerId: string,
  requestedPage: number,
): Message {
  const { t } = render;
  const tournamentRow = tournaments.map(({ id, name }) =>
    button(formatId("event", id), `🏆 ${plainLabel(name ?? t("tournament.unnamed"))}`),
  );
  const tournamentRows = [tournamentRow, [hasPast && button(formatId("events"), t("button.past-events"))]];
  const others = tournamentList(render, elsewhere);
  if (records.length === 0)
    return { lead: [], content: lines(t("games.none"), ...others), rows: tournamentRows };
  const { shown, page, pages } = pageOf(records, requestedPage, PAGE_SIZE);
  const numberOf = ({ id }: GameRecord): number => numbers.indexOf(id) + 1;
  const entry = (record: GameRecord): string =>
    lines(
      `${numberOf(record)}\\. ${joinWithDots(
        playerName(render, record, opponentSide(record, playerId)),
        record.level !== null && levelName(render, record.level),
        t(waitsFor(record, playerId) ? "games.your-turn" : "games.their-turn"),
        record.deadline !== null && !isClockPaused(record) && deadlineText(render, record),
        record.shared && linkTo(record),
      )}`,
      small(gameFacts(render, record, playerId)),
    );
  return {
    lead: [],
    content: lines(`### ${t("games.title")}`, ...shown.map(entry), small(t("games.help")), ...others),
    rows: [
      shown.map((record) =>
        button(
          formatId("show", record.id),
          t(record.shared ? "button.show" : "button.open", { number: numberOf(record) }),
          {
            style: waitsFor(record, playerId) ? "main" : "plain",
          },
        ),
      ),
      pager(render, { page, pages }, (to) => formatId("games", to)),
      ...tournamentRows,
    ],
  };
}
