import type { GameRecord } from "../../club/games/record.js";
import { playerOn } from "../../club/games/record.js";
import type { Key } from "../../i18n/translate.js";
import type { Seat } from "../../kalah/board.js";
import type { Side } from "../../kalah/sides.js";
import type { RenderOptions } from "./render-options.js";
import { escaped, plainLabel } from "./text.js";

export const SEAT_MARKS: Readonly<Record<Seat, string>> = { south: "🔵", north: "🔴" };

/** In bold. A player without a name has had their data deleted. */
export function boldName({ t }: RenderOptions, name: string | null): string {
  return `**${name === null ? t("name.deleted") : escaped(name)}**`;
}

export function levelName({ t }: RenderOptions, level: number): string {
  return t(`choice.level.${level}` as Key);
}

function storedName(record: GameRecord, side: Side): string | null {
  return side === "first" ? record.firstName : record.secondName;
}

export function playerName(render: RenderOptions, record: GameRecord, side: Side): string {
  return playerOn(record, side) === null
    ? `**${render.t("name.computer")}**`
    : boldName(render, storedName(record, side));
}

/** For labels and thread names, which take no markup. */
export function plainName({ t }: RenderOptions, record: GameRecord, side: Side): string {
  if (playerOn(record, side) === null) return `${t("name.computer")} ${record.level}`;
  return plainLabel(storedName(record, side) ?? t("name.deleted"));
}

export function versus(render: RenderOptions, record: GameRecord): string {
  return render.t("name.versus", {
    first: plainName(render, record, "first"),
    second: plainName(render, record, "second"),
  });
}
