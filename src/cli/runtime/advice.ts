import { DiscordAPIError, HTTPError, RateLimitError } from "discord.js";
import { DatabaseProblem, driverError } from "../../db/database.js";
import { Problem } from "./problem.js";

export const WRONG_TOKEN =
  "Discord refused DISCORD_TOKEN: press Reset Token on the Bot page at https://discord.com/developers/applications, and put the new token in .env.";

/** One sentence on how to fix the error, or null if it is not one that the owner can fix. */
export function adviceFor(error: unknown): string | null {
  const cause = driverError(error);
  if (cause instanceof Problem || cause instanceof DatabaseProblem) return cause.message;
  if (error instanceof RateLimitError) {
    return `Discord is rate limiting this bot or this host's address: try again in ${spanOf(error.retryAfter)}, and if it goes on, move to a host whose address is not shared with other bots.`;
  }
  if (error instanceof DiscordAPIError || error instanceof HTTPError) {
    if (error.status === 401) return WRONG_TOKEN;
    return `Discord answered ${error.status} (${error.message.split("\n")[0]}): try again later, and check DISCORD_API_URL if you have set it.`;
  }
  const {
    code = "",
    name,
    syscall,
    address,
    port,
  } = error as NodeJS.ErrnoException & { address?: string; port?: number };
  if (code === "TokenInvalid") return WRONG_TOKEN;
  if (syscall === "listen") return `Cannot listen on ${address}:${port} (${code}): choose another port.`;
  if (
    name === "AbortError" ||
    /^(ECONN|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|E(HOST|NET)UNREACH|UND_ERR)/.test(String(code))
  ) {
    return `Discord cannot be reached (${code || name}): check the network, and DISCORD_API_URL if you have set it.`;
  }
  return null;
}

function spanOf(ms: number): string {
  const seconds = Math.max(2, Math.ceil(ms / 1000));
  if (seconds < 120) return `${seconds} seconds`;
  return seconds < 7200 ? `${Math.ceil(seconds / 60)} minutes` : `${Math.ceil(seconds / 3600)} hours`;
}
