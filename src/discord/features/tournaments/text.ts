import { spanOf } from "../../../club/games/clock.js";
import { MAX_NAME } from "../../../club/tournaments/limits.js";
import type { Tournament, TournamentRow } from "../../../club/tournaments/record.js";
import { type Named, nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, timestamp } from "../../ui/text.js";

// Words that several of a tournament's views share.

type Titled = Pick<TournamentRow, "name"> & Partial<Pick<TournamentRow, "organiserId">>;

export function titleOf({ t }: RenderOptions, { name, organiserId }: Titled): string {
  if (name !== null) return escaped(name, MAX_NAME);
  return t(organiserId === null ? "programme.arena" : "tournament.unnamed");
}

export function heading(render: RenderOptions, tournament: Titled): string {
  return `### 🏆 ${titleOf(render, tournament)}`;
}

export function entrantName(render: RenderOptions, { entrants }: Tournament, playerId: string): string {
  const unknown: Named = { playerId, name: null, username: null };
  return nameAmong(render, entrants.find((entrant) => entrant.playerId === playerId) ?? unknown, entrants);
}

/** The names of the first `limit` players, and how many more there are. */
export function nameList(
  render: RenderOptions,
  tournament: Tournament,
  playerIds: readonly string[],
  limit = 3,
): string {
  const names = playerIds.slice(0, limit).map((playerId) => entrantName(render, tournament, playerId));
  return `${names.join(", ")}${playerIds.length > limit ? ` +${playerIds.length - limit}` : ""}`;
}

export function moment(at: number): { date: string; time: string } {
  return { date: timestamp(at, "f"), time: timestamp(at) };
}

export function duration({ t }: RenderOptions, ms: number): string {
  const { unit, count } = spanOf(ms);
  return t(`tournament.span.${unit}`, { count });
}
