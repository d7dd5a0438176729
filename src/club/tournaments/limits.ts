import { FORMATS, type FormatName } from "../../pairing/formats.js";
import { DAY, MINUTE, SECOND } from "../club.js";
import { type Clock, isSlow } from "../games/clock.js";
import type { Refusal } from "../refusal.js";

// What an organiser may choose in each format.

export const MAX_NAME = 50;
export const MAX_DESCRIPTION = 200;

const ARENA_CLOCK: Clock = { clockMs: 3 * MINUTE, incrementMs: 2 * SECOND };
/** A league reminds once a day, so a reminder may come a day into a turn. */
const LEAGUE_CLOCK: Clock = { clockMs: 2 * DAY, incrementMs: null };
const LEAGUE_MOVES = 3;

/** The clock of a tournament whose organiser names none, given the server's default. */
export function usualClock(format: FormatName, serverClock: Clock | null): Clock | null {
  if (format === "arena") return serverClock && !isSlow(serverClock) ? serverClock : ARENA_CLOCK;
  return format === "league" ? LEAGUE_CLOCK : serverClock;
}

export function clockProblem(format: FormatName, clock: Clock): Refusal | null {
  if (format === "arena" && isSlow(clock)) return { code: "arena-clock" };
  const daily = clock.incrementMs === null && clock.clockMs >= DAY;
  return format === "league" && !daily ? { code: "league-clock" } : null;
}

export function lengthProblem(format: FormatName, lengthMs: number | null): Refusal | null {
  const { length } = FORMATS[format];
  if (lengthMs === null) return null;
  if (!length) return { code: "no-length" };
  const { min, max } = length;
  return lengthMs < min || lengthMs > max ? { code: "length-range", lengths: { min, max } } : null;
}

/** For a clock and a length that are each allowed, but not together. */
export function paceProblem(format: FormatName, { clockMs }: Clock, lengthMs: number | null): Refusal | null {
  const min = LEAGUE_MOVES * clockMs;
  return format === "league" && (lengthMs ?? 0) < min ? { code: "league-short", lengths: { min } } : null;
}
