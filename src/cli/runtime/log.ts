import { type DestinationStream, type Logger, pino } from "pino";
import { driverError } from "../../db/database.js";
import type { Config } from "./config.js";

/** Interaction tokens, alone or in a URL, and the password in a database URL. */
const SECRETS =
  /aW50ZXJhY3Rpb24[\w-]+|(?<=\/(?:interactions|webhooks)\/\d+\/)[^/?"\s]+|(?<=:\/\/[^:/"\s]*:)[^"\s]+(?=@)|(?<=[?&]password=)[^&"\s\\]+/g;

/** Logs only these fields of an error, because a library's error also carries the request, with its token and names. */
function describeError(thrown: unknown): object {
  const { name, message, code, status, stack } = driverError(thrown) as Error & {
    code?: unknown;
    status?: unknown;
  };
  return { name, message, code, status, stack };
}

/** Logs JSON lines, and redacts secrets from each line just before it is written. */
export function createLog(
  { token, logLevel }: Pick<Config, "token" | "logLevel">,
  stream: DestinationStream = process.stdout,
): Logger {
  const streamWrite = (line: string): string =>
    (token ? line.replaceAll(token, "[secret]") : line).replace(SECRETS, "[secret]");
  return pino(
    {
      level: logLevel,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError },
      hooks: { streamWrite },
    },
    stream,
  );
}
