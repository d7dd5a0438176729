import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readConfig } from "../src/cli/runtime/config.js";
import { scratchFolder } from "./support/scratch.js";

/** `config` only reads files, so it needs no Docker engine. */
const compose = [["docker-compose"], ["docker", "compose"]].find(
  ([program, ...args]) => spawnSync(program, [...args, "version"]).status === 0,
);

function environments(envFile, shell = {}) {
  const cwd = scratchFolder();
  copyFileSync(new URL("../compose.yaml", import.meta.url), join(cwd, "compose.yaml"));
  if (envFile) writeFileSync(join(cwd, ".env"), envFile);
  const [program, ...args] = [...compose, "-p", "kalah", "config", "--format", "json"];
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, ...shell };
  const { bot, postgres } = JSON.parse(execFileSync(program, args, { cwd, env })).services;
  return { bot: bot.environment, postgres: postgres.environment };
}

describe.skipIf(!compose)("compose", () => {
  it("hands the bot the settings of .env, and both services the same password", () => {
    const example = readFileSync(new URL("../.env.example", import.meta.url), "utf8");
    const settings =
      "DISCORD_TOKEN=a.b LOG_LEVEL=debug ENGINE_WORKERS=3 HTTP_PORT= POSTGRES_PASSWORD=77/se#ed";
    const { bot, postgres } = environments(`${example}\n${settings.replaceAll(" ", "\n")}`);
    expect(readConfig(bot, {})).toMatchObject({
      token: "a.b",
      logLevel: "debug",
      engineWorkers: 3,
      httpPort: 9464,
      dataDir: "/data",
      databaseUrl: "postgres://kalah@postgres/kalah",
    });
    expect([bot.PGPASSWORD, postgres.POSTGRES_PASSWORD]).toEqual(["77/se#ed", "77/se#ed"]);
  });

  it("needs no .env if the token is in the shell", () => {
    expect(environments(null, { DISCORD_TOKEN: "a.b" }).bot).toMatchObject({ DISCORD_TOKEN: "a.b" });
  });
});
