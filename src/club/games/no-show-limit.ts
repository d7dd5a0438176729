import type { FormatName } from "../../pairing/formats.js";
import { DAY, HOUR, MINUTE } from "../club.js";
import type { Clock } from "./clock.js";

/** Whether the players are expected to come and go, and not to sit through the tournament. */
export function isCorrespondence({ clockMs, incrementMs }: Clock): boolean {
  return incrementMs === null && clockMs >= HOUR;
}

/** How long either player of a tournament game has for their first move. */
export function noShowLimit(format: FormatName, clock: Clock): number {
  if (format === "arena") return MINUTE;
  // A league's games begin at any hour, with one reminder a day, and hold nobody else up.
  if (format === "league") return clock.clockMs;
  return isCorrespondence(clock) ? Math.min(clock.clockMs, DAY) : 3 * MINUTE;
}
