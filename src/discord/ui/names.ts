import type { GameRecord } from "../../club/games/record.js";
import { detailsOn, isAnywhere, nameOn, playerOn } from "../../club/games/record.js";
import { isServerPlayer } from "../../club/players/server-player.js";
import type { Key } from "../../i18n/translate.js";
import { letterOf, ownerOf, type Pit, type Seat } from "../../kalah/board.js";
import { otherSide, SIDES, type Side } from "../../kalah/sides.js";
import type { RenderOptions } from "./render-options.js";
import { escaped, isBlank, looksOf, plainLabel } from "./text.js";

/** A name is cut to this length when a username is added to it, so that a page of namesakes fits one message. */
const SHORT_NAME = 10;
const BRIEF_NAME = 12;
const LONGEST_HANDLE = 16;
const LONGEST_NAME = SHORT_NAME + " ()".length + LONGEST_HANDLE;

export const SEAT_MARKS: Readonly<Record<Seat, string>> = { south: "🔵", north: "🔴" };

/** What to call a seat that has no player's name: its colour, or South and North for somebody who cannot see it. */
export function seatName({ t, textMode }: RenderOptions, seat: Seat): string {
  return t(textMode ? `seat.${seat}` : `colour.${seat}`);
}

/** Names a house together with its owner, because `b` and `B` are easily confused, and sound alike. */
export function houseName({ t, textMode }: RenderOptions, house: Pit): string {
  const [seat, letter] = [ownerOf(house), letterOf(house)];
  // A screen reader would say a small "a" as a word.
  return textMode
    ? t("house.of", { seat: t(`seat.${seat}`), letter: letter.toUpperCase() })
    : `${SEAT_MARKS[seat]}\u00a0${letter}`;
}

/** A player's name in bold. A null name means that their data has been deleted. */
export function boldName({ t }: RenderOptions, name: string | null): string {
  return `**${name === null ? t("name.deleted") : escaped(name)}**`;
}

/** A level as it is picked from a list: "2 Sprout". */
export function levelName({ t }: Pick<RenderOptions, "t">, level: number): string {
  return t(`choice.level.${level}` as Key);
}

/** What the computer is called as an opponent: "Sprout". */
export function computerName(render: Pick<RenderOptions, "t">, level: number): string {
  return levelName(render, level).replace(/^\d+ /, "");
}

/** A person to be named in a list, where they must be told apart from others of the same name. */
export interface Named {
  readonly playerId: string | null;
  /** Null once they have had their data deleted. */
  readonly name: string | null;
  readonly username: string | null;
}

/** The username that tells namesakes apart. If it is unknown or too long, the id's last digits are added. */
function handleOf(playerId: string, username: string | null): string {
  if (username !== null && username.length <= LONGEST_HANDLE) return username;
  const tail = `…${playerId.slice(-4)}`;
  return `${(username ?? "").slice(0, LONGEST_HANDLE - tail.length)}${tail}`;
}

/** A person's name, with their username if it looks like another's. A blank name is replaced by the username. */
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

/** A person's name in bold, told apart from those of `others`. That list may include the person. */
export function nameAmong(render: RenderOptions, person: Named, others: readonly Named[]): string {
  return `**${escaped(distinctName(render, person, others), LONGEST_NAME)}**`;
}

function namedOn(render: RenderOptions, record: GameRecord, side: Side): Named {
  const playerId = playerOn(record, side);
  if (isServerPlayer(playerId)) return { playerId: null, name: render.t("name.server"), username: null };
  const name = playerId === null ? computerName(render, record.level ?? 1) : nameOn(record, side);
  // Anywhere games hide usernames, so two players of the same name are numbered by who moved first.
  const handle = isAnywhere(record) ? String(SIDES.indexOf(side) + 1) : detailsOn(record, side)?.username;
  return { playerId, name, username: handle ?? null };
}

export function playerName(render: RenderOptions, record: GameRecord, side: Side): string {
  return nameAmong(render, namedOn(render, record, side), [namedOn(render, record, otherSide(side))]);
}

/** A player's name without markup, for labels and thread names. */
export function plainName(render: RenderOptions, record: GameRecord, side: Side): string {
  return distinctName(render, namedOn(render, record, side), [namedOn(render, record, otherSide(side))]);
}

/** A player's name for a line that must not wrap on a phone. */
export function briefName(render: RenderOptions, record: GameRecord, side: Side): string {
  if (render.textMode) return playerName(render, record, side);
  return `**${escaped(plainName(render, record, side), BRIEF_NAME)}**`;
}

export function versus(render: RenderOptions, record: GameRecord): string {
  return render.t("name.versus", {
    first: plainName(render, record, "first"),
    second: plainName(render, record, "second"),
  });
}
