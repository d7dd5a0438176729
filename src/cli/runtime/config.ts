import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { parse } from "dotenv";
import { encodingOf } from "../commands/analyse/lines.js";
import { Problem } from "./problem.js";

export interface Config {
  readonly token: string | null;
  readonly apiUrl: string | null;
  readonly databaseUrl: string | null;
  readonly dataDir: string;
  readonly shards: readonly number[] | null;
  readonly shardCount: number | null;
  readonly engineWorkers: number;
  readonly httpPort: number | null;
  readonly httpHost: string;
  readonly logLevel: string;
}

type Environment = Readonly<Record<string, string | undefined>>;

const NAMES = [
  ...["DISCORD_TOKEN", "DISCORD_API_URL", "DATABASE_URL", "DATA_DIR", "SHARDS", "SHARD_COUNT"],
  ...["ENGINE_WORKERS", "HTTP_PORT", "HTTP_HOST", "LOG_LEVEL"],
];
const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];
const MAX_SHARDS = 100_000;

export const NO_TOKEN =
  "DISCORD_TOKEN is not set: create an application at https://discord.com/developers/applications, press Reset Token on its Bot page, and put DISCORD_TOKEN=<that token> in a file named .env.";

/** Reads `.env` as editors really save it. A setting that would silently be lost is an error. */
export function readEnvFile(path: string): Environment {
  if (!existsSync(path)) {
    if (existsSync(`${path}.txt`))
      throw new Problem(`There is a ${path}.txt but no ${path}: rename it, without the ".txt".`);
    return {};
  }
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new Problem(
      `${path} cannot be read (${(error as NodeJS.ErrnoException).code}): make it a file that this user may read.`,
    );
  }
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/[\u200b\ufeff]/g, "");
  if (/\0|^\{\\rtf/.test(text)) throw new Problem(`${path} is not plain text: save it again as UTF-8.`);
  const values = Object.fromEntries(
    Object.entries(parse(text)).map(([name, value]) => [name.toUpperCase(), value]),
  );
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (/^[\w-]{20,}\.[\w-]{4,}\.[\w-]{20,}$/.test(line.trim()))
      throw new Problem(`Line ${index + 1} of ${path} is a bare token: put DISCORD_TOKEN= before it.`);
    const name = NAMES.find((known) => new RegExp(`^[^#=]*\\b${known}\\b`, "i").test(line));
    if (name && !(name in values))
      throw new Problem(`Line ${index + 1} of ${path} cannot be read: write it as ${name}=value.`);
  }
  return values;
}

/** Spaces and quotes around a value are not part of it, and an empty value is none. */
function tidy(value: string | undefined): string | null {
  return (
    value
      ?.trim()
      .replace(/^["'“”‘’<](.*)["'“”‘’>]$/s, "$1")
      .trim() || null
  );
}

/** The environment wins over the file. */
export function readConfig(
  environment: Environment = process.env,
  file: Environment = readEnvFile(".env"),
): Config {
  const text = (name: string): string | null => tidy(environment[name]) ?? tidy(file[name]);
  const whole = (name: string, least: number, most: number): number | null => {
    const value = text(name);
    if (value === null || value.toLowerCase() === "auto") return null;
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new Problem(
      `${name} is ${JSON.stringify(value)}: set it to a whole number from ${least} to ${most}.`,
    );
  };
  // The value is never quoted back, since it may hold a password.
  const address = (name: string, scheme: RegExp, example: string): string | null => {
    const value = text(name);
    if (value === null || (scheme.test(value) && URL.canParse(value.replace("@/", "@host/")))) return value;
    throw new Problem(`${name} is not a valid address: write it as ${example}.`);
  };

  const token = text("DISCORD_TOKEN")?.replace(/^(Bot|Bearer)\s+/i, "") ?? null;
  if (token !== null && !/^[\w.-]+$/.test(token)) {
    throw new Problem(
      "DISCORD_TOKEN holds a space or another character that no token has: copy it again from the developer portal.",
    );
  }
  const misnamed = ["TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN"].find(
    (name) => token === null && tidy(file[name]),
  );
  if (misnamed)
    throw new Problem(`.env sets ${misnamed}, which Kalah does not read: rename it to DISCORD_TOKEN.`);
  if (/^\d{17,20}$/.test(token ?? "")) {
    throw new Problem(
      "DISCORD_TOKEN holds the application's id: use the token from the portal's Bot page instead.",
    );
  }
  const logLevel = text("LOG_LEVEL")?.toLowerCase() ?? "info";
  if (!LOG_LEVELS.includes(logLevel))
    throw new Problem(`LOG_LEVEL is not known: set it to one of ${LOG_LEVELS.join(", ")}.`);
  const shardCount = whole("SHARD_COUNT", 1, MAX_SHARDS);
  const databaseUrl = address(
    "DATABASE_URL",
    /^postgres(ql)?:\/\//i,
    "postgres://user:password@host:5432/database, with any special character in the password percent-encoded",
  );
  return {
    token,
    apiUrl:
      address("DISCORD_API_URL", /^https?:\/\//i, "http://host:port/api")?.replace(/(\/v10)?\/*$/, "") ??
      null,
    databaseUrl,
    dataDir: text("DATA_DIR") ?? "data",
    shards: readShards(text("SHARDS"), shardCount),
    shardCount,
    engineWorkers: whole("ENGINE_WORKERS", 1, 256) ?? Math.max(1, Math.min(4, availableParallelism() - 1)),
    httpPort: whole("HTTP_PORT", 1, 65_535),
    httpHost: text("HTTP_HOST") ?? "127.0.0.1",
    logLevel,
  };
}

/** "0", "0,2", "0-3" or "[0, 1]". */
function readShards(text: string | null, count: number | null): number[] | null {
  if (text === null || text.toLowerCase() === "auto") return null;
  if (count === null)
    throw new Problem("SHARDS is set without SHARD_COUNT: set that too, the same for every process.");
  const parts = text
    .replace(/^\[(.*)\]$/, "$1")
    .replace(/\s*-\s*/g, "-")
    .trim()
    .split(/[\s,]+/);
  const ids = parts.flatMap((part) => {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    if (!(Number(from) <= Number(to) && Number(to) < count)) {
      throw new Problem(
        `SHARDS holds ${JSON.stringify(part)}: list shards from 0 to ${count - 1}, as in 0,1 or 0-3.`,
      );
    }
    return Array.from({ length: Number(to) - Number(from) + 1 }, (_, index) => Number(from) + index);
  });
  return [...new Set(ids)];
}
