import { arena } from "./arena.js";
import type { TournamentFormat } from "./format.js";
import { league } from "./league.js";
import { roundRobin } from "./round-robin.js";
import { swiss } from "./swiss.js";

/** Every tournament format. The names are stored, and are the choices of `/kalah tournament format:`. */
export const FORMATS = { swiss, "round-robin": roundRobin, arena, league } satisfies Record<
  string,
  TournamentFormat
>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as [FormatName, ...FormatName[]];
