import { DAY, MINUTE, SECOND } from "../club.js";
import type { Clock } from "./clock.js";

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
