import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { encodePassword, withoutPassword, withTlsDefaults } from "./database-url.js";
import type { Environment } from "./env-file.js";
import { readEnvFile } from "./env-file.js";
import { Problem } from "./problem.js";

export interface Config {
  readonly token: string | null;
  readonly apiUrl: string | null;
  readonly databaseUrl: string | null;
  readonly dataDir: string;
  readonly shards: readonly number[] | null;
  readonly shardCount: number | null;
  readonly engineWorkers: number | null;
  readonly memoryMb: number | null;
  readonly httpPort: number | null;
  readonly httpHost: string;
  /** The port that a hosting panel checks from outside. */
  readonly healthPort: number | null;
  readonly logLevel: string;
}

export const NO_TOKEN =
  "DISCORD_TOKEN is not set: create an application at https://discord.com/developers/applications, press Reset Token on its Bot page, and put DISCORD_TOKEN=<that token> in a file named .env, or in your host's environment variables.";

export const DEFAULT_DATA_DIR = "data";

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
const MAX_SHARDS = 100_000;
/** A variable in braces, or one without that is a whole part of an address or a path. Any other $ is just a character. */
const VARIABLE = /\$\{+\s*[\w.]+\s*\}*|(?<=^|[/\\:@=])\$[A-Z_][A-Z\d_]*(?=$|[/\\:@?&])/;

// `readConfig` puts the setting's name in front of each error message below.

const orAuto = z.string().transform((value) => (value.toLowerCase() === "auto" ? null : value));

function wholeNumber(min: number, max: number): z.ZodType<number | null, string> {
  const isValid = (value: string): boolean =>
    /^\d+$/.test(value) && Number(value) >= min && Number(value) <= max;
  const error = ({ input }: { input: unknown }): string =>
    `is ${JSON.stringify(input)}: set it to a whole number from ${min} to ${max}.`;
  return orAuto.pipe(z.string().refine(isValid, { error }).transform(Number).nullable());
}

/** A setting that is a URL. Its error does not quote the value, which may hold a password. */
function address(scheme: RegExp, example: string, text: z.ZodString = z.string()): z.ZodString {
  // An address of a Unix socket has a user but no host, which pg accepts and URL does not.
  const isValid = (value: string): boolean =>
    scheme.test(value) && URL.canParse(value.replace("@/", "@host/"));
  return text.refine(isValid, `is not a valid address: write it as ${example}.`);
}

const SETTINGS = z
  .object({
    DISCORD_TOKEN: z
      .string()
      .overwrite((token) => token.replace(/^(Bot|Bearer)\s+/i, ""))
      .regex(
        /^[\w.-]+$/,
        "holds a space or another character that no token has: copy it again from the developer portal.",
      )
      .refine(
        (token) => !/^\d{17,20}$/.test(token),
        "holds the application's id: use the token from the portal's Bot page instead.",
      ),
    DISCORD_API_URL: address(/^https?:\/\//i, "http://host:port/api").overwrite((url) =>
      url.replace(/(\/v10)?\/*$/, ""),
    ),
    DATABASE_URL: address(
      /^postgres(ql)?:\/\//i,
      "postgres://user:password@host:5432/database, with any special character in the password percent-encoded",
      z.string().overwrite(encodePassword),
    ),
    DATA_DIR: z
      .string()
      .refine(
        (folder) =>
          !(/^(~($|[\\/])|\$|%\w+%|["'])/.test(folder) || VARIABLE.test(folder)) || existsSync(folder),
        "holds a ~, a variable or an unclosed quote, which would become part of the folder's name: write out its full path.",
      ),
    SHARDS: orAuto,
    SHARD_COUNT: wholeNumber(1, MAX_SHARDS),
    ENGINE_WORKERS: wholeNumber(1, 256),
    MEMORY_MB: wholeNumber(128, 16_777_216),
    PORT: wholeNumber(1, 65_535),
    HTTP_PORT: wholeNumber(1, 65_535),
    HTTP_HOST: z.string(),
    LOG_LEVEL: z
      .string()
      .toLowerCase()
      .pipe(z.enum(LOG_LEVELS, `is not known: set it to one of ${LOG_LEVELS.join(", ")}.`)),
  })
  .partial();

export const SETTING_NAMES = Object.keys(SETTINGS.shape);

/** Spaces and quotes around a value are not part of it, and an empty value counts as unset. */
function tidy(value: string | undefined): string | undefined {
  return (
    value
      ?.trim()
      .replace(/^["'“”‘’<](.*)["'“”‘’>]$/s, "$1")
      .trim() || undefined
  );
}

/** Variables are not filled in, because that would change a password with a $ in it. A folder has its own check. */
function refuseVariable(name: string, value: string = ""): void {
  const [variable] = name === "DATA_DIR" ? [] : (VARIABLE.exec(withoutPassword(value)) ?? []);
  if (variable)
    throw new Problem(
      `${name} holds the variable ${variable}, and Kalah fills in none: write its value there instead.`,
    );
}

/** Reads the settings from the environment and from `.env`. The environment wins where both have one. */
export function readConfig(
  environment: Environment = process.env,
  file: Environment = readEnvFile(".env", SETTING_NAMES),
): Config {
  const setting = (name: string): string | undefined => tidy(environment[name]) ?? tidy(file[name]);
  for (const name of SETTING_NAMES) refuseVariable(name, setting(name));
  const given = SETTING_NAMES.map((name) => [name, setting(name)]);
  const { data: settings, error } = SETTINGS.safeParse(Object.fromEntries(given));
  if (error) throw new Problem(error.issues.map(({ path, message }) => `${path.join()} ${message}`)[0]);
  const misnamed = ["TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN"].find((name) => tidy(file[name]));
  if (misnamed && !settings.DISCORD_TOKEN)
    throw new Problem(`.env sets ${misnamed}, which Kalah does not read: rename it to DISCORD_TOKEN.`);
  const shardCount = settings.SHARD_COUNT ?? null;
  return {
    token: settings.DISCORD_TOKEN ?? null,
    apiUrl: settings.DISCORD_API_URL ?? null,
    databaseUrl: settings.DATABASE_URL
      ? withTlsDefaults(settings.DATABASE_URL, setting("PGSSLMODE"), setting("PGSSLROOTCERT"))
      : null,
    dataDir: settings.DATA_DIR ?? DEFAULT_DATA_DIR,
    shards: settings.SHARDS ? readShards(settings.SHARDS, shardCount) : null,
    shardCount,
    engineWorkers: settings.ENGINE_WORKERS ?? null,
    memoryMb: settings.MEMORY_MB ?? null,
    httpPort: settings.HTTP_PORT ?? null,
    httpHost: settings.HTTP_HOST ?? "127.0.0.1",
    healthPort: settings.PORT ?? null,
    logLevel: settings.LOG_LEVEL ?? "info",
  };
}

/** Reads the two settings that `kalah analyse` uses. It can do without them, so a mistake only goes to `warn`. */
export function readAnalysisConfig(warn: (problem: string) => void): Pick<Config, "dataDir" | "memoryMb"> {
  const only = ({ DATA_DIR, MEMORY_MB }: Environment): Environment => ({ DATA_DIR, MEMORY_MB });
  try {
    return readConfig(only(process.env), only(readEnvFile(".env", ["DATA_DIR", "MEMORY_MB"])));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    warn(error.message);
    return readConfig({}, {});
  }
}

export function endgameFolder({ dataDir }: Pick<Config, "dataDir">): string {
  return join(dataDir, "endgames");
}

/** Reads a list of shards, such as "0", "0,2", "0-3" or "[0, 1]". */
function readShards(text: string, count: number | null): number[] {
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
