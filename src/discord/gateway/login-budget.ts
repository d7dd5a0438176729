import type { APIGatewaySessionStartLimit } from "discord.js";

/** Logins left unused, because Discord resets the token of a bot that runs out of them. */
const RESERVE = 10;

/**
 * How long to wait before logging in. It uses Discord's own count, so it works across crashes. The first half
 * of a day's logins need no wait, and the rest are spread over what remains of the day.
 */
export function loginDelay(
  { total, remaining, reset_after }: APIGatewaySessionStartLimit,
  shards: number,
): number {
  if (remaining - shards >= total / 2) return 0;
  return Math.ceil(reset_after * Math.min(1, shards / Math.max(1, remaining - RESERVE)));
}
