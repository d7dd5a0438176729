import type { GameRecord } from "../../club/games/record.js";
import { detailsOn, playerOn } from "../../club/games/record.js";
import type { Key } from "../../i18n/translate.js";
import { HOUSES, letterOf, type Pit, type Seat } from "../../kalah/board.js";
import { otherSide, type Side } from "../../kalah/sides.js";
import type { RenderOptions } from "./render-options.js";
import { escaped, isBlank, looksOf, plainLabel } from "./text.js";

/** A username has up to 32 characters, and two such names must fit in a thread's name of 100. */
const SHORT_NAME = 12;
const LONGEST_NAME = SHORT_NAME + " ()".length + 32;

export const SEAT_MARKS: Readonly<Record<Seat, string>> = { south: "🔵", north: "🔴" };

/** With its seat, because `b` and `B` are easily confused, and sound alike. */
export function houseName({ t, textMode }: RenderOptions, house: Pit): string {
  const seat = HOUSES.south.includes(house) ? "south" : "north";
  // A screen reader would say a small "a" as a word.
  const letter = textMode ? letterOf(house).toUpperCase() : letterOf(house);
  return t("house.of", { seat: t(`seat.${seat}`), letter });
}

/** In bold. A player without a name has had their data deleted. */
export function boldName({ t }: RenderOptions, name: string | null): string {
  return `**${name === null ? t("name.deleted") : escaped(name)}**`;
}

export function levelName({ t }: RenderOptions, level: number): string {
  return t(`choice.level.${level}` as Key);
}

/** Null for the computer and for a deleted player. */
export function storedName(record: GameRecord, side: Side): string | null {
  return side === "first" ? record.firstName : record.secondName;
}

function displayName({ t }: RenderOptions, record: GameRecord, side: Side): string {
  if (playerOn(record, side) === null) return t("name.computer");
  return plainLabel(storedName(record, side) ?? t("name.deleted"));
}

/** A name that is blank, or looks like the opponent's, gets the username, or failing that the end of the id. */
function distinctName(render: RenderOptions, record: GameRecord, side: Side): string {
  const [name, stored] = [displayName(render, record, side), storedName(record, side)];
  if (stored === null) return name;
  const handle = detailsOn(record, side)?.username ?? `…${playerOn(record, side)?.slice(-4)}`;
  if (isBlank(stored)) return handle;
  const alike = looksOf(name) === looksOf(displayName(render, record, otherSide(side)));
  return alike ? `${plainLabel(name, SHORT_NAME)} (${handle})` : name;
}

export function playerName(render: RenderOptions, record: GameRecord, side: Side): string {
  return `**${escaped(distinctName(render, record, side), LONGEST_NAME)}**`;
}

/** For labels and thread names, which take no markup. */
export function plainName(render: RenderOptions, record: GameRecord, side: Side): string {
  const name = distinctName(render, record, side);
  return playerOn(record, side) === null ? `${name} ${record.level}` : name;
}

export function versus(render: RenderOptions, record: GameRecord): string {
  return render.t("name.versus", {
    first: plainName(render, record, "first"),
    second: plainName(render, record, "second"),
  });
}
