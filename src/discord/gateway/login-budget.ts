import type { APIGatewaySessionStartLimit } from "discord.js";

/** Never spent, because Discord resets the token of a bot that uses the last one. */
const RESERVE = 10;

/**
 * How long to wait before logging in. Discord's own count is the memory, so this holds whatever has crashed.
 * The first half of a day's logins is free, and the rest is spread over what remains of the day.
 */
export function loginDelay(
  { total, remaining, reset_after }: APIGatewaySessionStartLimit,
  shards: number,
): number {
  if (remaining - shards >= total / 2) return 0;
  return Math.ceil(reset_after * Math.min(1, shards / Math.max(1, remaining - RESERVE)));
}
