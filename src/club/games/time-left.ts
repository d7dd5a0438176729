// Discord's countdowns can freeze on phones. So once time matters, a board gives a limit that stays true however
// long it is on screen, such as "under 2 minutes", and is edited whenever a lower one is reached.

import { MINUTE, SECOND } from "../club.js";
import { isSlow } from "./clock.js";
import { cutShortAt } from "./event-end.js";
import type { GameRecord } from "./record.js";
import { recessEnd } from "./turns.js";

/** Above these, the limits are whole minutes. */
const LAST_LIMITS = [10 * SECOND, 30 * SECOND] as const;
/** A slow game has a countdown until this much is left. */
const FIRST_SLOW_LIMIT = 5 * MINUTE;
/** The least time from a board to its next edit, which spares an edit for a player who moves at once. */
const LEAST_GAP = 3 * SECOND;

/** Null if the turn has no clock to watch. */
function timeLeft(record: GameRecord, now: number): number | null {
  const { deadline, pausedAt, level } = record;
  if (deadline === null || level !== null || cutShortAt(record) !== null) return null;
  return deadline - (pausedAt ?? now);
}

/** The limit that the board gives for the time of the player on turn, or null if it has a countdown instead. */
export function timeLimit(record: GameRecord, now: number): number | null {
  const left = timeLeft(record, now);
  if (left === null || (isSlow(record) && left > FIRST_SLOW_LIMIT)) return null;
  return LAST_LIMITS.find((limit) => left <= limit) ?? Math.ceil(left / MINUTE) * MINUTE;
}

/** What a board shows at one moment. */
export interface Tick {
  /** Differs whenever the board does, and once more when the time is up. */
  readonly stamp: string;
  /** When the board next differs, unless somebody moves. */
  readonly againAt: number | null;
}

export function tickOf(record: GameRecord, now: number): Tick {
  const [left, limit] = [timeLeft(record, now), timeLimit(record, now)];
  if (left === null) return { stamp: String(record.version), againAt: null };
  const resumesAt = recessEnd(record, now);
  if (resumesAt !== null) return { stamp: `${record.version} recess`, againAt: resumesAt };
  const next =
    limit === null
      ? FIRST_SLOW_LIMIT
      : limit > MINUTE
        ? limit - MINUTE
        : LAST_LIMITS.findLast((each) => each < limit);
  return {
    stamp: limit === null ? String(record.version) : `${record.version} ${left > 0 ? limit : 0}`,
    againAt: next === undefined ? null : now + Math.max(left - next, LEAST_GAP),
  };
}

/** The limit on a board with this stamp, which is the most time that its player had when it was last edited. */
export function limitIn(stamp: string | null): number {
  return Number(stamp?.split(" ")[1]) || Number.POSITIVE_INFINITY;
}
