import type { Clock } from "../../pairing/clock.js";
import { DAY, HOUR, MINUTE, SECOND } from "../club.js";
import { readDuration } from "../times/duration.js";
import { fold } from "../times/words.js";

export type { Clock };

export const DEFAULT_CLOCK: Clock = { clockMs: DAY, incrementMs: null };
export const LONGEST_CLOCK = 21 * DAY;

/** The clocks that can be sought with one tap. They are few, so that people find each other. */
export const SPEEDS = {
  blitz: { clockMs: 5 * MINUTE, incrementMs: 3 * SECOND },
  rapid: { clockMs: 10 * MINUTE, incrementMs: 5 * SECOND },
  daily: { clockMs: DAY, incrementMs: null },
} as const satisfies Record<string, Clock>;

export type Speed = keyof typeof SPEEDS;
export const SPEED_NAMES = Object.keys(SPEEDS) as Speed[];

export function speedOf({ clockMs, incrementMs }: Clock): Speed | undefined {
  return SPEED_NAMES.find(
    (name) => SPEEDS[name].clockMs === clockMs && SPEEDS[name].incrementMs === incrementMs,
  );
}

const BULLET: Clock = { clockMs: MINUTE, incrementMs: 0 };

/** The names of clocks in the bot's languages, without accents. */
const NAMED_CLOCKS: readonly (readonly [Clock, string])[] = [
  [BULLET, "bullet bala kugla kuglo"],
  [SPEEDS.blitz, "blitz blitzpartie relampago eclair fulma fulmo"],
  [SPEEDS.rapid, "rapid schnell schnellpartie rapida rapido rapidas rapide"],
  [
    SPEEDS.daily,
    "daily taglich taeglich diaria diario quotidien quotidienne journalier ciutaga cxiutaga ciutage taga",
  ],
  [SPEEDS.daily, "correspondence fernpartie correspondencia correspondance koresponda"],
];

const NUMBER = /^(\d+([.,]\d+)?|[.,]\d+)$/;
const PER_MOVE =
  /( ?\/ ?| (a|per|each|pro|je|por|par|po) )(move|turn|zug|jugada|turno|movimiento|coup|tour|jogada|lance|vez|movo|vico)$/;

/** The clocks with a name that begins with the text. */
export function clocksNamedLike(typed: string): Clock[] {
  const text = fold(typed);
  return NAMED_CLOCKS.filter(([, names]) => ` ${names}`.includes(` ${text}`)).map(([clock]) => clock);
}

/** Reads "5+3" (0.25 to 180 minutes, plus up to 180 seconds a turn), a time per move (1m to 21d), or "blitz". */
export function parseClock(typed: string): Clock | null {
  const text = fold(typed.replace(/^\s*([½¼])/, (_, part) => (part === "½" ? "0.5" : "0.25")));
  const [named] = NAMED_CLOCKS.find(([, names]) => names.split(" ").includes(text)) ?? [];
  if (named) return named;

  const [base = "", increment, extra] = text.replace(PER_MOVE, "").split(/ ?[+|] ?/);
  if (increment === undefined) {
    const clockMs = readDuration(base);
    return clockMs && clockMs >= MINUTE && clockMs <= LONGEST_CLOCK ? { clockMs, incrementMs: null } : null;
  }
  const clockMs = readDuration(NUMBER.test(base) ? `${base}m` : base);
  const incrementMs = readDuration(NUMBER.test(increment) ? `${increment}s` : increment);
  if (clockMs === null || incrementMs === null || extra !== undefined) return null;
  const allowed = clockMs >= 15 * SECOND && clockMs <= 180 * MINUTE && incrementMs <= 180 * SECOND;
  return allowed ? { clockMs, incrementMs } : null;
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

/** Whether the clock is slow enough for a player to walk away between turns. */
export function isSlow({ clockMs, incrementMs }: Clock): boolean {
  return clockMs >= (incrementMs === null ? SLOW_FROM.aTurn : SLOW_FROM.aGame);
}

/** The time with which a side will begin its next turn, having ended this one with `leftMs`. */
export function timeAfterTurn({ clockMs, incrementMs }: Clock, leftMs: number): number {
  return incrementMs === null ? clockMs : leftMs + incrementMs;
}
