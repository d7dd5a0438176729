// A tournament's time stands still during an outage, and during the recess in which its players find their way back.

import { MINUTE, SECOND } from "./clock.js";

export interface Stop {
  readonly since: number;
  readonly until: number;
  /** The end of the recess that follows, or `until` if there is none. */
  readonly resumesAt: number;
  /** If the players were then asked whether they are back: how many moves each running game had, by its id. */
  readonly moves?: Readonly<Record<string, number>>;
}

/** After an outage this long, players are no longer watching, and must be told when play goes on. */
export const LOOK_AWAY_AFTER = 2 * MINUTE;
export const RECESS = 5 * MINUTE;
/** After an outage this long, players may have left for good. They get as long again to say that they are back. */
export const LEAVE_AFTER = 15 * MINUTE;
/** Outages this close together are one to a player. */
const SAME_OUTAGE = 10 * SECOND;

export function recessAfter(outageMs: number): number {
  return outageMs > LEAVE_AFTER ? LEAVE_AFTER : outageMs >= LOOK_AWAY_AFTER ? RECESS : 0;
}

/** How much of the latest recess was still to come at this time. */
export function recessLeft(stops: readonly Stop[], at: number): number {
  const last = stops.at(-1);
  return last ? Math.max(0, last.resumesAt - Math.max(at, last.until)) : 0;
}

/**
 * Adds an outage that has just ended, joining it to those that it touches, so that no time is given back twice.
 * `live` is whether the players sit through the tournament, and so need a recess.
 */
export function withOutage(stops: readonly Stop[], outage: Omit<Stop, "resumesAt">, live: boolean): Stop[] {
  const earlier = stops.filter(({ until }) => until < outage.since - SAME_OUTAGE);
  const since = Math.min(outage.since, stops[earlier.length]?.since ?? Infinity);
  const until = Math.max(outage.until, stops.at(-1)?.until ?? 0);
  const recess = Math.max(recessLeft(stops, outage.since), live ? recessAfter(until - since) : 0);
  return [...earlier, { ...stops[earlier.length], since, until, resumesAt: until + recess }];
}

/** No game starts before this time. */
export function resumesAt(stops: readonly Stop[]): number {
  return stops.at(-1)?.resumesAt ?? 0;
}

export function isInRecess(stops: readonly Stop[], now: number): boolean {
  return recessLeft(stops, now) > 0;
}

/** When a wait ends that begins at `from`, and needs `ms` of the tournament's time. */
export function endOfWait(stops: readonly Stop[], from: number, ms: number): number {
  let [at, left] = [from, ms];
  for (const { since, resumesAt } of stops) {
    if (since >= at + left) break;
    left -= Math.max(0, since - at);
    at = Math.max(at, resumesAt);
  }
  return at + left;
}

/** How much of the tournament's time lies between two moments. */
export function timeBetween(stops: readonly Stop[], from: number, to: number): number {
  let [at, ms] = [from, 0];
  for (const { since, resumesAt } of stops) {
    ms += Math.max(0, Math.min(since, to) - at);
    at = Math.max(at, resumesAt);
  }
  return ms + Math.max(0, to - at);
}
