import type { GameRecord } from "../../club/games/record.js";
import { detailsOn, isAnywhere, playerOn } from "../../club/games/record.js";
import type { Key } from "../../i18n/translate.js";
import { letterOf, ownerOf, type Pit, type Seat } from "../../kalah/board.js";
import { otherSide, SIDES, type Side } from "../../kalah/sides.js";
import type { RenderOptions } from "./render-options.js";
import { escaped, isBlank, looksOf, plainLabel } from "./text.js";

/** Short enough for a page of namesakes to fit in one message. */
const SHORT_NAME = 10;
const LONGEST_HANDLE = 16;
const LONGEST_NAME = SHORT_NAME + " ()".length + LONGEST_HANDLE;

export const SEAT_MARKS: Readonly<Record<Seat, string>> = { south: "🔵", north: "🔴" };

/** With its seat, because `b` and `B` are easily confused, and sound alike. */
export function houseName({ t, textMode }: RenderOptions, house: Pit): string {
  // A screen reader would say a small "a" as a word.
  const letter = textMode ? letterOf(house).toUpperCase() : letterOf(house);
  return t("house.of", { seat: t(`seat.${ownerOf(house)}`), letter });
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

/** Somebody who is named beside others. */
export interface Named {
  readonly playerId: string | null;
  /** Null once they have had their data deleted. */
  readonly name: string | null;
  readonly username: string | null;
}

/** The username. One that is unknown or has to be cut ends in the end of the id. */
function handleOf(playerId: string, username: string | null): string {
  if (username !== null && username.length <= LONGEST_HANDLE) return username;
  const tail = `…${playerId.slice(-4)}`;
  return `${(username ?? "").slice(0, LONGEST_HANDLE - tail.length)}${tail}`;
}

/** A name that is blank, or looks like another's, gets a handle. */
function distinctName(
  { t }: RenderOptions,
  { playerId, name, username }: Named,
  others: readonly Named[],
): string {
  if (name === null) return t("name.deleted");
  if (playerId === null) return name;
  const handle = handleOf(playerId, username);
  if (isBlank(name)) return handle;
  const looks = looksOf(plainLabel(name));
  const alike = others.some(
    (other) =>
      other.playerId !== playerId && other.name !== null && looksOf(plainLabel(other.name)) === looks,
  );
  return alike ? `${plainLabel(name, SHORT_NAME)} (${handle})` : plainLabel(name);
}

/** In bold, and told apart from the `others`, who may include this person. */
export function nameAmong(render: RenderOptions, person: Named, others: readonly Named[]): string {
  return `**${escaped(distinctName(render, person, others), LONGEST_NAME)}**`;
}

function namedOn({ t }: RenderOptions, record: GameRecord, side: Side): Named {
  const playerId = playerOn(record, side);
  const name = playerId === null ? t("name.computer") : storedName(record, side);
  // Strangers of one name are told apart by who moved first.
  const handle = isAnywhere(record) ? String(SIDES.indexOf(side) + 1) : detailsOn(record, side)?.username;
  return { playerId, name, username: handle ?? null };
}

export function playerName(render: RenderOptions, record: GameRecord, side: Side): string {
  return nameAmong(render, namedOn(render, record, side), [namedOn(render, record, otherSide(side))]);
}

/** For labels and thread names, which take no markup. */
export function plainName(render: RenderOptions, record: GameRecord, side: Side): string {
  const name = distinctName(render, namedOn(render, record, side), [
    namedOn(render, record, otherSide(side)),
  ]);
  return playerOn(record, side) === null ? `${name} ${record.level}` : name;
}

export function versus(render: RenderOptions, record: GameRecord): string {
  return render.t("name.versus", {
    first: plainName(render, record, "first"),
    second: plainName(render, record, "second"),
  });
}
