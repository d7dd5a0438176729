import { type GameRecord, opponentSide, waitsFor } from "../../../club/games/record.js";
import type { TournamentRow } from "../../../club/tournaments/record.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, pager } from "../../ui/message.js";
import { levelName, playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, plainLabel, small, timestamp } from "../../ui/text.js";

const PAGE_SIZE = 5;

export function gamesView(
  render: RenderOptions,
  { records, tournaments }: { records: readonly GameRecord[]; tournaments: readonly TournamentRow[] },
  playerId: string,
  requestedPage: number,
): Message {
  const { t } = render;
  const tournamentRow = tournaments.map(({ id, name }) =>
    button(formatId("event", id), `🏆 ${plainLabel(name ?? t("tournament.unnamed"))}`),
  );
  if (records.length === 0) return { content: t("games.none"), rows: [tournamentRow] };
  const pages = Math.ceil(records.length / PAGE_SIZE);
  const page = Math.min(requestedPage, pages - 1);
  const shown = [...records.entries()].slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const entry = ([index, record]: [number, GameRecord]): string =>
    `${index + 1}\\. ${joinWithDots(
      playerName(render, record, opponentSide(record, playerId)),
      record.level !== null && levelName(render, record.level),
      t(waitsFor(record, playerId) ? "games.your-turn" : "games.their-turn"),
      record.deadline !== null && t("game.deadline", { time: timestamp(record.deadline) }),
      linkTo(record),
    )}`;
  return {
    content: lines(`### ${t("games.title")}`, ...shown.map(entry), small(t("games.help"))),
    rows: [
      shown.map(([index, record]) =>
        button(formatId("show", record.id), t("button.show", { number: index + 1 }), {
          style: waitsFor(record, playerId) ? "main" : "plain",
        }),
      ),
      pager(render, { page, pages }, (to) => formatId("games", to)),
      tournamentRow,
    ],
  };
}
