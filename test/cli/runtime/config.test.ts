import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readConfig, SETTING_NAMES } from "../../../src/cli/runtime/config.js";
import { readEnvFile } from "../../../src/cli/runtime/env-file.js";
import { createLog } from "../../../src/cli/runtime/log.js";
import { scratchFolder } from "../../support/scratch.js";

function fromFile(contents, name = ".env") {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), contents);
  return readConfig({}, readEnvFile(join(folder, ".env"), SETTING_NAMES));
}

const variable = (name) => ["$", "{", name, "}"].join("");

describe("a .env file", () => {
  it.each([
    "\ufeffDISCORD_TOKEN=a.b-c\r\nDATABASE_URL=\r\n",
    '  DISCORD_TOKEN = " a.b-c "  \nDATABASE_URL=""',
    "export discord_token='Bot a.b-c' # mine",
    "DISCORD_TOKEN=“a.b-c”\u00a0\rDATABASE_URL= ",
    "DISCORD_TOKEN=<a.b-c>\u200b",
    Buffer.from("\ufeffDISCORD_TOKEN=a.b-c\r\n", "utf16le"),
    Buffer.from("\ufeffDISCORD_TOKEN=a.b-c\r\n", "utf16le").swap16(),
    '# <meta charset="utf-16">\nDISCORD_TOKEN=a.b-c\nSHARDS=Auto\nSHARD_COUNT=auto',
  ])("is read despite odd quoting, spacing or encoding (%#)", (contents) => {
    expect(fromFile(contents)).toMatchObject({ token: "a.b-c", databaseUrl: null, dataDir: "data" });
  });

  it("keeps settings that are pasted above the example's empty ones", () => {
    const example = readFileSync(new URL("../../../.env.example", import.meta.url), "utf8");
    expect(
      fromFile(`DISCORD_TOKEN=a.b-c\nDATABASE_URL=postgres://host/db\nDATA_DIR=games\n${example}`),
    ).toMatchObject({
      token: "a.b-c",
      databaseUrl: "postgres://host/db",
      dataDir: "games",
    });
  });

  it.each([
    ["", "PGSSLMODE=verify-full", "?sslmode=verify-full"],
    ["?sslmode=disable", "PGSSLMODE=verify-full", "?sslmode=disable"],
    ["?sslmode=verify-ca", "PGSSLROOTCERT=/ca.pem", "?sslmode=verify-ca&sslrootcert=%2Fca.pem"],
    ["", "PGSSLROOTCERT=/ca.pem", ""],
  ])("reads the query %j with %s as %j", (query, line, meant) => {
    expect(fromFile(`DATABASE_URL=postgres://host/db${query}\n${line}`).databaseUrl).toBe(
      `postgres://host/db${meant}`,
    );
  });

  it.each([
    ["DISCORD_TOKEN a.b-c", /Line 1 .* DISCORD_TOKEN=value/],
    ['# mine\n"DATABASE_URL=postgres://host/db"', /Line 2 .* DATABASE_URL=value/],
    ["DISCORD_TOKEN=a.b c", /holds a space/],
    ["DATABASE_URL=mysql://user:secret@host/db", /^DATABASE_URL is not a valid address(?!.*secret)/],
    [`${"a".repeat(26)}.bbbbbb.${"c".repeat(38)}`, /bare token/],
    ["TOKEN=a.b", /rename it/],
    ["DISCORD_TOKEN=123456789012345678", /application's id/],
    ["DATABASE_URL=\npostgres://host/db", /Line 2 .* bare address/],
    ["DATABASE_URL postgres://host/db\nDATABASE_URL=", /Line 1 .* DATABASE_URL=value/],
    ["DATA_DIR=~/kalah", /full path/],
    ["DATA_DIR=$HOME/kalah", /full path/],
    ["DATA_DIR=%APPDATA%\\kalah", /full path/],
    ['DATA_DIR="/srv/kalah', /full path/],
    [`DATA_DIR=/srv/${variable("USER")}/kalah`, /full path/],
    [`DATABASE_URL=postgres://${variable("DB_USER")}:hush@host/db`, /variable \$\{DB_USER\}(?!.*hush)/],
    [`DATABASE_URL=postgres://me:hush@host:${variable("DB_PORT:-5432")}/db`, /variable \$\{DB_PORT/],
    ["DATABASE_URL=postgres://me:hush@$DB_HOST/db", /variable \$DB_HOST,/],
    [`DATABASE_URL=${variable("{Postgres.DATABASE_URL}")}`, /^DATABASE_URL holds the variable/],
    ["DISCORD_TOKEN=$TOKEN", /^DISCORD_TOKEN holds the variable/],
    ["SHARDS=0", /without SHARD_COUNT/],
    ["SHARDS=0-4\nSHARD_COUNT=4", /from 0 to 3/],
    ["HTTP_PORT=65536", /HTTP_PORT is "65536": set it to a whole number from 1 to 65535/],
    ["MEMORY_MB=1G", /MEMORY_MB is "1G": set it to a whole number from 128/],
    ["PORT=http", /^PORT is "http"/],
    ["LOG_LEVEL=loud", /LOG_LEVEL is not known/],
    ['HTTP_PORT="80\\n81"', /HTTP_PORT is "80\\\\n81"/],
    [`HTTP_PORT=${"9".repeat(400)}`, /HTTP_PORT is "9{400}"/],
    ["HTTP_PORT=eighty", /HTTP_PORT is "eighty"/],
    [Buffer.from("DISCORD_TOKEN=a", "utf16le"), /save it again as UTF-8/],
  ])("names what is wrong with %j", (contents, problem) => {
    expect(() => fromFile(contents)).toThrow(problem);
  });

  it.each([
    `postgres://me:${variable("odd")}@host/db`,
    "postgres://me:$ECRET@host/db",
    "postgres://me$work:pa$$word@host/me$default",
    "postgres://host/db?password=$ECRET",
  ])("keeps every $ in %s", (url) => {
    expect(fromFile(`ECRET=other\nDATABASE_URL=${url}`).databaseUrl).toBe(url);
  });

  it("is reported with a hint if an editor has saved it as .env.txt", () => {
    expect(() => fromFile("DISCORD_TOKEN=a", ".env.txt")).toThrow("rename it");
  });

  it("is overridden by an environment variable, unless that is empty", () => {
    const config = readConfig(
      { DISCORD_TOKEN: "", DATA_DIR: "here", SHARDS: "[0, 2 - 4]", SHARD_COUNT: "8" },
      { DISCORD_TOKEN: "a", DATA_DIR: "there" },
    );
    expect(config).toMatchObject({ token: "a", dataDir: "here", shards: [0, 2, 3, 4] });
  });
});

it("redacts secrets from the log, and lets no text forge a log line", () => {
  const lines = [];
  const log = createLog({ token: "top.secret", logLevel: "info" }, { write: (line) => lines.push(line) });
  const url = "https://discord.com/api/v10/webhooks/1/hush/messages";
  log.error(
    {
      err: Object.assign(new Error(`top.secret ${url} postgres://me:hush@db/x\n{"level":"forged"}`), {
        url,
        requestBody: "hush",
      }),
    },
    "Failed",
  );
  expect(lines.join("").trim().split("\n").map(JSON.parse)).toMatchObject([
    { level: "error", msg: "Failed" },
  ]);
  expect(lines.join("")).not.toMatch(/top\.secret|hush/);
});
