import { FORMATS, type FormatName, formatHas } from "../../pairing/formats.js";
import { DAY } from "../club.js";
import { type Clock, isSlow } from "../games/clock.js";
import type { Refusal } from "../refusal.js";

// What an organiser may choose in each format.

export const MAX_NAME = 50;
export const MAX_DESCRIPTION = 200;

/** A tournament that adjudicates its games lasts at least this many moves' time. */
const FEWEST_MOVES = 3;

const HAS_SPEED = {
  fast: (clock: Clock): boolean => !isSlow(clock),
  daily: ({ clockMs, incrementMs }: Clock): boolean => incrementMs === null && clockMs >= DAY,
};

/** The clock of a tournament whose organiser names none, given the server's default. */
export function usualClock(format: FormatName, serverClock: Clock | null): Clock | null {
  const { clocks } = FORMATS[format];
  return !clocks || (clocks.speed === "fast" && serverClock && !isSlow(serverClock))
    ? serverClock
    : clocks.usual;
}

export function clockProblem(format: FormatName, clock: Clock): Refusal | null {
  const { clocks } = FORMATS[format];
  const suits = !clocks || HAS_SPEED[clocks.speed](clock);
  return !suits && formatHas(format, "clocks") ? { code: `${format}-clock` } : null;
}

export function lengthProblem(format: FormatName, lengthMs: number | null): Refusal | null {
  const { length } = FORMATS[format];
  if (lengthMs === null) return null;
  if (!length) return { code: "no-length" };
  const { min, max } = length;
  return lengthMs < min || lengthMs > max ? { code: "length-range", lengths: { min, max } } : null;
}

/** Refuses a clock and a length that are each allowed, but not together. */
export function paceProblem(format: FormatName, { clockMs }: Clock, lengthMs: number | null): Refusal | null {
  const min = FEWEST_MOVES * clockMs;
  return formatHas(format, "adjudicates") && (lengthMs ?? 0) < min
    ? { code: `${format}-short`, lengths: { min } }
    : null;
}
