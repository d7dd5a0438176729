import type { GameRecord } from "../../club/game-record.js";
import { playerOn } from "../../club/game-record.js";
import type { Key } from "../../i18n/translate.js";
import type { Seat } from "../../kalah/board.js";
import type { Side } from "../../kalah/sides.js";
import type { Look } from "../message.js";
import { escaped, plain } from "../text.js";

export const SEAT_MARKS: Readonly<Record<Seat, string>> = { south: "🔵", north: "🔴" };

/** In bold. A player without a name has had their data deleted. */
export function named({ t }: Look, name: string | null): string {
  return `**${name === null ? t("name.deleted") : escaped(name)}**`;
}

export function levelName({ t }: Look, level: number): string {
  return t(`choice.level.${level}` as Key);
}

function storedName(record: GameRecord, side: Side): string | null {
  return side === "first" ? record.firstName : record.secondName;
}

export function playerName(look: Look, record: GameRecord, side: Side): string {
  return playerOn(record, side) === null
    ? `**${look.t("name.computer")}**`
    : named(look, storedName(record, side));
}

/** For labels and thread names, which take no markup. */
export function plainName({ t }: Look, record: GameRecord, side: Side): string {
  if (playerOn(record, side) === null) return `${t("name.computer")} ${record.level}`;
  return plain(storedName(record, side) ?? t("name.deleted"));
}

export function versus(look: Look, record: GameRecord): string {
  return look.t("name.versus", {
    first: plainName(look, record, "first"),
    second: plainName(look, record, "second"),
  });
}
