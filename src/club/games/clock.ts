import { DAY, HOUR, MINUTE, SECOND } from "../club.js";

export interface Clock {
  readonly clockMs: number;
  /** Null when `clockMs` is for each turn rather than for the whole game. */
  readonly incrementMs: number | null;
}

export const DEFAULT_CLOCK: Clock = { clockMs: DAY, incrementMs: null };
export const LONGEST_CLOCK = 21 * DAY;

const NUMBER = String.raw`(\d+(?:\.\d+)?|\.\d+)`;
const FISCHER = new RegExp(`^${NUMBER} ?(?:m|min)? ?[+|] ?${NUMBER} ?(?:s|sec)?$`);
const SPAN = new RegExp(
  `${NUMBER} ?(w(?:eeks?)?|s(?:ec(?:ond)?s?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?) ?`,
  "g",
);
const UNITS: Readonly<Record<string, number>> = { w: 7 * DAY, d: DAY, h: HOUR, m: MINUTE, s: SECOND };

function tidy(typed: string): string {
  return typed.normalize("NFKC").toLowerCase().replaceAll(",", ".").replace(/\s+/g, " ").trim();
}

/** Reads "10m", "1.5 hours" or "1h 30m". */
export function parseDuration(typed: string): number | null {
  const text = tidy(typed);
  if (text === "" || text.replace(SPAN, "") !== "") return null;
  const spans = [...text.matchAll(SPAN)].map(
    ([, count, unit = ""]) => Number(count) * (UNITS[unit.charAt(0)] ?? 0),
  );
  return Math.round(spans.reduce((sum, ms) => sum + ms, 0));
}

/** Reads "5+3" (0.25 to 180 minutes, plus up to 180 seconds a turn) or a time per move (1m to 21d). */
export function parseClock(typed: string): Clock | null {
  const fischer = FISCHER.exec(tidy(typed).replace(/^1\u2044([24])/, (_, part) => String(1 / part)));
  if (fischer) {
    const clockMs = Math.round(Number(fischer[1]) * MINUTE);
    const incrementMs = Math.round(Number(fischer[2]) * SECOND);
    const allowed = clockMs >= 15 * SECOND && clockMs <= 180 * MINUTE && incrementMs <= 180 * SECOND;
    return allowed ? { clockMs, incrementMs } : null;
  }
  const clockMs = parseDuration(typed.replace(/\s*(\/|\ba\b|\bper\b)\s*(move|turn)\s*$/i, ""));
  return clockMs && clockMs >= MINUTE && clockMs <= LONGEST_CLOCK ? { clockMs, incrementMs: null } : null;
}

/** A time per move, in the largest unit that gives a whole number. */
export function spanOf(ms: number): { unit: "d" | "h" | "m"; count: number } {
  if (ms % DAY === 0) return { unit: "d", count: ms / DAY };
  return ms % HOUR === 0 ? { unit: "h", count: ms / HOUR } : { unit: "m", count: inMinutes(ms) };
}

export function formatClock({ clockMs, incrementMs }: Clock): string {
  if (incrementMs !== null) return `${inMinutes(clockMs)}+${incrementMs / SECOND}`;
  const { unit, count } = spanOf(clockMs);
  return `${count}${unit}`;
}

function inMinutes(ms: number): number {
  return Number((ms / MINUTE).toFixed(3));
}

export const SLOW_FROM = { aTurn: 10 * MINUTE, aGame: HOUR };

/** Slow enough for a player to walk away between turns. */
export function isSlow({ clockMs, incrementMs }: Clock): boolean {
  return clockMs >= (incrementMs === null ? SLOW_FROM.aTurn : SLOW_FROM.aGame);
}

/** The time with which a side will begin its next turn, having ended this one with `leftMs`. */
export function timeAfterTurn({ clockMs, incrementMs }: Clock, leftMs: number): number {
  return incrementMs === null ? clockMs : leftMs + incrementMs;
}
