import { writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { expect, it } from "vitest";
import { readConfig, SETTING_NAMES } from "../../../src/cli/runtime/config.js";
import { readEnvFile } from "../../../src/cli/runtime/env-file.js";
import { createLog } from "../../../src/cli/runtime/log.js";
import { routesTo } from "../../../src/db/postgres/tls.js";
import { scratchFolder } from "../../support/scratch.js";

function fromFile(contents) {
  const path = join(scratchFolder(), ".env");
  writeFileSync(path, contents);
  return readConfig({}, readEnvFile(path, SETTING_NAMES));
}

/** What pg would dial. Nothing is dialled. */
function loginOf({ databaseUrl }) {
  const { user, password, host, port, database } = new pg.Client(routesTo(databaseUrl)[0]);
  return { user, password, host, port, database };
}

const RAW = [
  "2024#seed",
  "77/seed",
  "77?seed",
  "#",
  "/",
  "a#b#c",
  "p@ss/word",
  "p@ss#word",
  "a:b/c",
  "12?a=b",
];

it.each([
  ...[...RAW, "100%", "%ab", "a\\new", "p@ss", "séed/1", "$&/$1"].map((password) => [password, password]),
  ["2024%23seed", "2024#seed"],
  ["a%40b/c", "a@b/c"],
])("reads the password %s in the environment and in .env, quoted or not", (written, password) => {
  for (const query of ["", "?sslmode=require", "?application_name=me@home"]) {
    const url = `postgres://kalah:${written}@db.example:6543/club${query}`;
    const configs = [
      readConfig({ DATABASE_URL: url }, {}),
      ...[url, `${url} # ask me@home`, `"${url}"`, `'${url}'`].map((value) =>
        fromFile(`DATABASE_URL=${value}`),
      ),
    ];
    for (const config of configs)
      expect(loginOf(config)).toEqual({
        user: "kalah",
        password,
        host: "db.example",
        port: 6543,
        database: "club",
      });
  }
});

it.each([
  "postgres://db.example:6543/club?user=me@server",
  "postgres://db.example:6543/club?connect_timeout=5&user=me@server",
  "postgres://me:pw@db.example/club@work",
  "postgres://me@server:pw@db.example/club",
  "postgres://me:pw@/club?host=/run/postgresql",
  "postgres://me:pw@[::1]:6543/club",
])("leaves %s as it is", (url) => {
  expect(fromFile(`DATABASE_URL=${url}`).databaseUrl).toBe(url);
});

it("reads a # in the password parameter, and after a user with an @", () => {
  for (const url of ["db.example/club?password=2024#seed", "me@server:2024#seed@db.example/club"]) {
    const login = loginOf(fromFile(`DATABASE_URL=postgres://${url}`));
    expect(login).toMatchObject({ password: "2024#seed", host: "db.example" });
  }
});

it.each([
  ['DATA_DIR="D:\\bots\\new"', "D:\\bots\\new"],
  ['DATA_DIR="D:\\robots\\" # here\nLOG_LEVEL="info"', "D:\\robots\\"],
  ["DATA_DIR=\\\\nas\\new", "\\\\nas\\new"],
  ['DATA_DIR="D:\\C#\\data"', "D:\\C#\\data"],
  ["DATA_DIR=here # not#there\nHTTP_PORT=80#web", "here"],
])("reads the folder in %s", (contents, dataDir) => {
  expect(fromFile(contents).dataDir).toBe(dataDir);
});

it("does not guess whether a # is part of a folder's name", () => {
  expect(() => fromFile("DATA_DIR=D:\\C#\\data")).toThrow(/Line 1 .* put the name in quotes/);
});

it("keeps every form of password out of the log", () => {
  const lines = [];
  const log = createLog({ token: null, logLevel: "info" }, { write: (line) => lines.push(line) });
  log.info("postgres://me:p@hush/hush#hush@db/x and postgres://db/x?password=hush&user=me");
  expect(JSON.parse(lines[0]).msg).toBe(
    "postgres://me:[secret]@db/x and postgres://db/x?password=[secret]&user=me",
  );
});
