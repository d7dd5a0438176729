import type { GameNumbers } from "../../../club/games/numbers.js";
import { isClockPaused } from "../../../club/games/pauses.js";
import { type GameRecord, opponentSide, sideOf, waitsFor } from "../../../club/games/record.js";
import type { Coming } from "../../../club/lobby/listing.js";
import type { TournamentRow } from "../../../club/tournaments/record.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, pager, type Row } from "../../ui/message.js";
import { plainName, playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, plainLabel } from "../../ui/text.js";
import { tournamentList } from "../lobby/lists.js";
import { pageOf } from "../paging.js";
import { findGameButton } from "../ratings/play-buttons.js";
import { scoreOf } from "./result.js";
import { deadlineText } from "./status.js";

const PAGE_SIZE = 5;

/** Whose move it is, and the score with the player's own store first. */
export function standingIn({ t }: RenderOptions, record: GameRecord, playerId: string): string {
  const turn = t(waitsFor(record, playerId) ? "games.your-turn" : "games.their-turn");
  return joinWithDots(turn, scoreOf(record, sideOf(record, playerId)));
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
  if (records.length === 0) {
    const find = findGameButton(render);
    return { lead: [], content: lines(t("games.none"), ...others), rows: [[find], ...tournamentRows] };
  }
  const { shown, page, pages } = pageOf(records, requestedPage, PAGE_SIZE);
  const numberOf = ({ id }: GameRecord): number => numbers.indexOf(id) + 1;
  const entry = (record: GameRecord): string => {
    const isTimed = waitsFor(record, playerId) && record.level === null && !isClockPaused(record);
    const opponent = playerName(render, record, opponentSide(record, playerId));
    return lines(
      `${numberOf(record)}\\. ${joinWithDots(opponent, standingIn(render, record, playerId))}`,
      joinWithDots(record.shared && linkTo(record), isTimed && deadlineText(render, record)) || null,
    );
  };
  const showButton = (record: GameRecord): Row[number] =>
    button(
      formatId("show", record.id),
      joinWithDots(String(numberOf(record)), plainName(render, record, opponentSide(record, playerId))),
      { style: waitsFor(record, playerId) ? "main" : "plain" },
    );
  return {
    lead: [],
    content: lines(`### ${t("games.title")}`, ...shown.map(entry), ...others),
    rows: [
      shown.map(showButton),
      pager(render, { page, pages }, (to) => formatId("games", to)),
      ...tournamentRows,
    ],
  };
}
