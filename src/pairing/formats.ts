import { arena } from "./arena.js";
import type { TournamentFormat } from "./format.js";
import { league } from "./league.js";
import { roundRobin } from "./round-robin.js";
import { swiss } from "./swiss.js";

/** Every tournament format. The names are stored, and are the choices of `/kalah tournament format:`. */
const MODULES = { swiss, "round-robin": roundRobin, arena, league };

export type FormatName = keyof typeof MODULES;
export const FORMATS: Record<FormatName, TournamentFormat> = MODULES;
export const FORMAT_NAMES = Object.keys(FORMATS) as [FormatName, ...FormatName[]];
export const DEFAULT_FORMAT: FormatName = "swiss";

type Field = keyof TournamentFormat;
type FormatWith<F extends Field> = {
  [Name in FormatName]: (typeof MODULES)[Name] extends Record<F, object | true> ? Name : never;
}[FormatName];

/**
 * Whether the format sets this field, and false for a game outside any tournament. It narrows the name, so that a
 * sentence whose key is built from the name is needed only for the formats that have the field.
 */
export function formatHas<F extends Field>(name: FormatName | null, field: F): name is FormatWith<F> {
  return name !== null && Boolean(FORMATS[name][field]);
}

/** The names of the formats that set this field, for use in a query. */
export function formatsWith(field: Field): FormatName[] {
  return FORMAT_NAMES.filter((name) => formatHas(name, field));
}
