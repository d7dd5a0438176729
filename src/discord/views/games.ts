import { type GameRecord, sideOf, waitsFor } from "../../club/game-record.js";
import type { TournamentRow } from "../../club/tournament-record.js";
import { otherSide, type Side } from "../../kalah/sides.js";
import { formatId } from "../ids.js";
import { button, type Look, type Message, pager } from "../message.js";
import { dotted, lines, linkTo, plain, small, timestamp } from "../text.js";
import { levelName, playerName } from "./names.js";

const A_PAGE = 5;

export function opponentSide(record: GameRecord, playerId: string): Side {
  return otherSide(sideOf(record, playerId) ?? "first");
}

export function gamesView(
  look: Look,
  { records, events }: { records: readonly GameRecord[]; events: readonly TournamentRow[] },
  playerId: string,
  wanted: number,
): Message {
  const { t } = look;
  const eventRow = events.map(({ id, name }) =>
    button(formatId("event", id), `🏆 ${plain(name ?? t("tournament.unnamed"))}`),
  );
  if (records.length === 0) return { content: t("games.none"), rows: [eventRow] };
  const pages = Math.ceil(records.length / A_PAGE);
  const page = Math.min(wanted, pages - 1);
  const shown = [...records.entries()].slice(page * A_PAGE, (page + 1) * A_PAGE);
  const entry = ([index, record]: [number, GameRecord]): string =>
    `${index + 1}\\. ${dotted(
      playerName(look, record, opponentSide(record, playerId)),
      record.level !== null && levelName(look, record.level),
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
      pager(look, { page, pages }, (to) => formatId("games", to)),
      eventRow,
    ],
  };
}
