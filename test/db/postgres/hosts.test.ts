import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import pg from "pg";
import { describe, expect, it } from "vitest";
import { backUp, restore } from "../../../src/db/backup.js";
import { rowsOf } from "../../../src/db/database.js";
import { appliedMigrations, knownMigrations } from "../../../src/db/migrations.js";
import { openDatabase } from "../../../src/db/open.js";
import { instant } from "../../../src/db/schema/columns.js";
import { games, players } from "../../../src/db/schema.js";
import { useBot } from "../../support/harness.js";
import { expectWholeGames, useHost } from "../../support/hosted.js";
import { runSql, withParts } from "../../support/postgres.js";
import { kalah } from "../../support/process.js";
import { loadDump, releaseFile } from "../../support/releases.js";
import { postgresUrl, scratchFolder } from "../../support/storage.js";

const open = (databaseUrl) => openDatabase({ databaseUrl, dataDir: "" });

const DAY_FIRST = `alter database $DB set datestyle = 'SQL, DMY'; alter database $DB set timezone = 'Asia/Kolkata'`;
const SUPABASE = `grant usage on schema public to anon, authenticated, service_role, reporter;
  alter default privileges in schema public grant all on tables to anon, authenticated, service_role, reporter;
  alter default privileges in schema public grant all on sequences to anon, authenticated, service_role;`;

/** `pooled` is through PgBouncer. `schema` is where the tables must end up. */
const HOSTS = {
  "PgBouncer in transaction mode": { pooled: true, count: 10 },
  "a day-first DateStyle": { setUp: DAY_FIRST },
  "the German DateStyle, behind PgBouncer": {
    pooled: true,
    setUp: "alter database $DB set datestyle = 'German'",
  },
  "a role with a schema of its name, beside another program's tables": {
    user: "tenant",
    schema: "tenant",
    setUp: `create schema authorization tenant; create table games (title text); create schema drizzle;
      create table drizzle.__drizzle_migrations as select 1 as created_at`,
  },
  "a role whose schema is not on its search path, behind PgBouncer": {
    user: "tenant",
    pooled: true,
    schema: "My app",
    setUp: 'revoke all on schema public from public; create schema "My app" authorization tenant',
  },
  "a role with rights in public only": { user: "tenant", setUp: "grant all on schema public to tenant" },
  "a role limited to 3 connections": { user: "three", count: 6, options: "owner three" },
  "a database limited to 3 connections, behind PgBouncer": {
    user: "tenant",
    pooled: true,
    count: 6,
    options: "owner tenant connection limit 3",
  },
  "Supabase's default grants": { setUp: SUPABASE },
};

it("never reads a day-first time as another day", () => {
  const column = instant().build(games);
  expect(column.mapFromDriverValue("2030-05-01 17:30:00+05:30")).toBe(Date.parse("2030-05-01T12:00:00Z"));
  expect(() => column.mapFromDriverValue("01/05/2030 12:00:00 UTC")).toThrow("not in ISO form");
});

describe.skipIf(!postgresUrl)("hosted Postgres", () => {
  const host = useHost({ users: ["tenant", "three"] });
  const ROLES = ["tenant", "anon", "authenticated", "service_role", "reporter", "auditor"];
  let roles: Promise<unknown>;
  const database = async (given = {}) => {
    const create = ROLES.map((role) => `create role ${role} login;`).join("");
    roles ??= runSql(host.cluster.url, `${create} create role three login connection limit 3`);
    await roles;
    const made = await host.database(given);
    return given.pooled ? { ...made, url: host.bouncer.before(made.url) } : made;
  };

  describe.each(Object.entries(HOSTS))("with %s", (_name, given) => {
    const made = {};
    const bot = useBot({
      async prepare(_harness, storage) {
        storage.databaseUrl = Object.assign(made, await database(given)).url;
      },
    });

    it("plays whole games, opens again, and is backed up and restored", async () => {
      await expectWholeGames(bot, given.count);
      const placed = "select schemaname from pg_tables where tablename = 'standings'";
      expect(await runSql(made.admin, placed)).toEqual([{ schemaname: given.schema ?? "public" }]);

      const again = await open(made.url);
      expect(await appliedMigrations(again.db)).toBe(knownMigrations().length);
      const output = new PassThrough();
      const [file] = await Promise.all([buffer(output), backUp(again.db, output, () => {})]);
      await again.close();
      // The first database's connections count against the role's limit until they close.
      const copy = await open(
        (await database({ ...given, user: given.user?.replace("three", "kalah") })).url,
      );
      await restore(copy.db, Readable.from([file]), () => {});
      const all = (db) => db.select().from(games).orderBy(games.id);
      expect(await all(copy.db)).toEqual(await all(bot.db));
      await copy.close();
    });
  });

  it("keeps named statements on a direct connection, and leaves nothing in a pooler's sessions", async () => {
    const STATE = `select (select count(*)::int from pg_prepared_statements) as statements,
      current_setting('lock_timeout') as lock, current_setting('datestyle') as style`;
    const { url } = await database({ setUp: DAY_FIRST });
    const stateAfterUse = async (address) => {
      const { db, close } = await open(address);
      await db.select().from(players).prepare("everybody").execute();
      const [alone] = await rowsOf(db, sql.raw(STATE));
      expect(await db.transaction((tx) => rowsOf(tx, sql.raw(STATE)))).toEqual([alone]);
      await close();
      return alone;
    };
    expect(await stateAfterUse(url)).toEqual({ statements: 1, lock: "5s", style: "ISO, DMY" });
    const pooled = host.bouncer.before(url);
    expect(await stateAfterUse(pooled)).toEqual({ statements: 0, lock: "5s", style: "ISO, DMY" });
    for (let session = 0; session < 4; session++)
      expect(await runSql(pooled, STATE)).toEqual([{ statements: 0, lock: "0", style: "SQL, DMY" }]);
  });

  it("queues for its one connection while other clients hold the rest", async () => {
    const { url } = await database({ user: "tenant", options: "owner tenant connection limit 3" });
    const others = [new pg.Client(url), new pg.Client(url)];
    for (const other of others) await other.connect();
    const { db, close } = await open(url);
    const insert = (id) => db.transaction((tx) => tx.insert(players).values({ id: String(id) }));
    await Promise.all(Array.from({ length: 20 }, (_, id) => insert(id)));
    expect(await db.$count(players)).toBe(20);
    await Promise.all([close(), ...others.map((other) => other.end())]);
  });

  it("keeps a second bot's schema apart from the first one's tables", async () => {
    const { url } = await database({ setUp: "create schema second" });
    const first = await open(url);
    await first.db.insert(players).values({ id: "1" });
    const second = await open(`${url}?options=-csearch_path=second`);
    expect([await first.db.$count(players), await second.db.$count(players)]).toEqual([1, 0]);
    await Promise.all([first.close(), second.close()]);
  });

  it.each([
    ["tenant", "kalah", "create schema authorization tenant", "tenant"],
    ["kalah", "tenant", "create schema authorization tenant", "public"],
    [
      "kalah",
      "tenant",
      "revoke all on schema public from public; create schema own authorization tenant",
      "public",
    ],
    [
      "tenant",
      "auditor",
      "create schema authorization tenant; create schema authorization auditor",
      "tenant",
    ],
  ])("makes no second set of tables after %s for %s (%#)", async (user, username, setUp, schema) => {
    const { url, admin } = await database({ user, setUp });
    await (await open(url)).close();
    await expect(open(withParts(url, { username }))).rejects.toThrow(
      `in the schema ${schema} and belong to the user ${user},`,
    );
    expect(await runSql(admin, "select from pg_tables where tablename = 'games'")).toHaveLength(1);
  });

  it.each([0, 8192])("neither backs up nor passes a table that was cut to %i bytes", async (size) => {
    const { url } = await database();
    await (await open(url)).close();
    await runSql(url, "insert into players (id) select generate_series(1, 1000)");
    if (size > 0) await runSql(url, "vacuum players");
    await runSql(url, "checkpoint");
    const [{ path }] = await runSql(
      url,
      "select current_setting('data_directory') || '/' || pg_relation_filepath('players') as path",
    );
    truncateSync(path, size);
    for (const command of ["backup", "doctor"]) {
      const running = kalah([command], { DATABASE_URL: url }, scratchFolder());
      expect([await running.exited, running.output]).toEqual([
        1,
        expect.stringContaining("database is damaged"),
      ]);
    }
  });

  it.each([
    [{ options: "encoding 'LATIN1' template template0" }, /encoding is LATIN1, not UTF-8/],
    [{ options: "encoding 'SQL_ASCII' template template0" }, /encoding is SQL_ASCII/],
    [{ setUp: "create table players (name text)" }, /already has a table.*\(players\)/],
    [{ setUp: "create type reviews as enum ('good')" }, /already has a table.*\(reviews\)/],
    [{ user: "tenant", setUp: "revoke create on schema public from public" }, /may not create/],
    [{ setUp: "alter database $DB set default_transaction_read_only = on" }, /is read-only/],
  ])("refuses %j untouched, in doctor too", async (given, cause) => {
    const { url, admin } = await database(given);
    const contents = () =>
      runSql(admin, "select oid from pg_class union select oid from pg_namespace order by 1");
    const before = await contents();
    await expect(open(url)).rejects.toThrow(cause);
    const doctor = kalah(["doctor"], { DATABASE_URL: url }, scratchFolder());
    await doctor.exited;
    expect(doctor.stdout).toMatch(new RegExp(`MEND +database: .*${cause.source}`));
    expect(await contents()).toEqual(before);
  });

  it("keeps a good backup from being replaced by a user who cannot see the tables", async () => {
    const { url, admin } = await database({ user: "tenant", setUp: "create schema authorization tenant" });
    await (await open(url)).close();
    const folder = scratchFolder();
    const backUpAs = (DATABASE_URL) => kalah(["backup", "--force", "out.gz"], { DATABASE_URL }, folder);
    expect(await backUpAs(url).exited).toBe(0);
    const good = readFileSync(join(folder, "out.gz"));
    const blind = backUpAs(admin);
    expect([await blind.exited, blind.stderr]).toEqual([1, expect.stringContaining("No tables of Kalah's")]);
    expect(readFileSync(join(folder, "out.gz"))).toEqual(good);
  });

  it("lets the games out of a release's database that is not UTF-8", async () => {
    const { url } = await database({ options: "encoding 'SQL_ASCII' template template0" });
    await loadDump({ databaseUrl: url }, releaseFile("0.1.0", "database.sql.gz"));
    await expect(open(url)).rejects.toThrow("kalah backup");
    const [folder, moved] = [scratchFolder(), (await database()).url];
    expect(await kalah(["backup", "out.gz"], { DATABASE_URL: url }, folder).exited).toBe(0);
    expect(await kalah(["restore", "out.gz"], { DATABASE_URL: moved }, folder).exited).toBe(0);
    const ids = "select id from games order by id";
    expect(await runSql(moved, ids)).toEqual(await runSql(url, ids));
  });

  describe("under Supabase's default grants", () => {
    const reachable = async (admin) =>
      runSql(
        admin,
        `select distinct relname from pg_class, unnest('{anon,authenticated,service_role,reporter}'::text[]) role
        where relnamespace = 'public'::regnamespace and relkind in ('r', 'S')
          and has_table_privilege(role, oid, 'select, insert, update, delete, truncate')`,
      );

    it("closes a new database's tables, and leaves other tables open", async () => {
      const { url } = await database({ setUp: `${SUPABASE} create table todos (task text)` });
      await (await open(url)).close();
      expect(await reachable(url)).toEqual([{ relname: "todos" }]);
      const asAnon = runSql(withParts(url, { username: "anon" }), "select token from kept_messages");
      await expect(asAnon).rejects.toThrow("permission denied");
    });

    it("closes the release's tables, with or without a migration due, and keeps a grant made on purpose", async () => {
      const { url } = await database();
      await loadDump({ databaseUrl: url }, SUPABASE + releaseFile("0.1.0", "database.sql.gz"));
      await runSql(url, "grant select on games to auditor");
      expect((await reachable(url)).length).toBeGreaterThan(15);
      await (await open(url)).close();
      expect(await reachable(url)).toEqual([]);
      await runSql(url, "grant select on nicknames to public");
      await (await open(url)).close();
      expect(await reachable(url)).toEqual([]);
      const kept = "select has_table_privilege('auditor', 'games', 'select') as kept";
      expect(await runSql(url, kept)).toEqual([{ kept: true }]);
    });
  });
});
