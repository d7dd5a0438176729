import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { eq, sql } from "drizzle-orm";
import pg from "pg";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { backUp, restore } from "../../../src/db/backup.js";
import { allowLongWork, driverError, rowsOf } from "../../../src/db/database.js";
import { lockSchema, migrate } from "../../../src/db/migrations.js";
import { openDatabase } from "../../../src/db/open.js";
import { LIMITS } from "../../../src/db/postgres/limits.js";
import { openPostgres } from "../../../src/db/postgres.js";
import { players } from "../../../src/db/schema.js";
import { useHost } from "../../support/hosted.js";
import { runSql } from "../../support/postgres.js";
import { TcpProxy } from "../../support/proxy.js";
import { postgresUrl } from "../../support/storage.js";

const causeOf = (query) =>
  query.then(
    () => "no error",
    (error) => driverError(error).message,
  );
const fakeTimers = () => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
const rename = (db, name) => db.update(players).set({ name }).where(eq(players.id, "1"));

/** Waits on real input and output, without moving a fake clock as `expect.poll` does. */
async function until(isDone) {
  while (!(await isDone())) await new Promise(setImmediate);
}

afterEach(() => vi.useRealTimers());

it("has limits under which a dead connection and its locks are gone within 30 seconds", () => {
  const { statementMs, graceMs, connectMs, lockMs, abandonedMs, idleMs, longLockMs } = LIMITS;
  expect(statementMs + graceMs + connectMs).toBeLessThan(30_000);
  // A dead client's transaction may first wait for a lock, and only then fall idle.
  expect(Math.max(lockMs, statementMs) + abandonedMs).toBeLessThan(Math.min(30_000, longLockMs));
  expect(idleMs).toBeLessThan(abandonedMs);
});

describe.skipIf(!postgresUrl)("waits on Postgres", () => {
  const host = useHost();

  describe.each(["directly", "behind PgBouncer"])("%s", (way) => {
    /** A database with one player. `open` connects through a new proxy, with some limits changed. */
    async function prepare() {
      const { admin } = await host.database();
      await (await openDatabase({ databaseUrl: admin })).close();
      await runSql(admin, "insert into players (id) values ('1')");
      const open = async (limits = {}) => {
        const proxy = await TcpProxy.start(way === "directly" ? admin : host.bouncer.before(admin));
        const database = await openPostgres(proxy.url, { ...LIMITS, ...limits });
        let closing: Promise<void>;
        const close = () => (closing ??= database.close());
        onTestFinished(() => proxy.close().then(close));
        return { db: database.db, close, proxy };
      };
      const holder = new pg.Client(admin);
      await holder.connect();
      onTestFinished(() => holder.end());
      return { admin, open, holder };
    }

    it("drop a whole pool of silent connections once one is found out", async () => {
      const { db, proxy } = await (await prepare()).open({ idleMs: 600_000, abandonedMs: 600_000 });
      await Promise.all(Array.from({ length: 10 }, () => db.$count(players)));
      await until(() => proxy.open === 10);
      proxy.freeze();
      fakeTimers();
      const sent = async (query) => {
        const { received } = proxy;
        const cause = causeOf(query);
        await until(() => proxy.received > received);
        return { cause };
      };
      const first = await sent(db.$count(players));
      vi.advanceTimersByTime(LIMITS.statementMs);
      const second = await sent(db.transaction((tx) => rename(tx, "Lost")));
      vi.advanceTimersByTime(LIMITS.graceMs);
      for (const { cause } of [first, second]) expect(await cause).toMatch(/did not answer for 12 s/);
      // The clock stands still from here on, so a query on a frozen connection would never end.
      const counts = await Promise.all(Array.from({ length: 10 }, () => db.$count(players)));
      expect(counts).toEqual(Array(10).fill(1));
    });

    it.each([
      ["transaction", () => {}],
      ["migration", lockSchema],
    ])("free the locks of a vanished host's %s", async (_name, begin) => {
      const { admin, open } = await prepare();
      const [vanished, restarted] = [await open({ abandonedMs: 1000 }), await open({ lockMs: 0 })];
      await new Promise((frozen) => {
        const stuck = vanished.db.transaction(async (tx) => {
          await begin(tx);
          await rename(tx, "Lost");
          frozen(vanished.proxy.freeze());
          await rename(tx, "Never");
        });
        stuck.catch(frozen);
      });
      await restarted.db.transaction((tx) => lockSchema(tx).then(() => rename(tx, "Back")));
      expect(await runSql(admin, "select name from players")).toEqual([{ name: "Back" }]);
    });

    it("name a lock that is held too long, a slow query and a stalled transaction", async () => {
      const { open, holder } = await prepare();
      await holder.query("begin; select from players for update");
      const { db } = await open({ lockMs: 50 });
      expect(await causeOf(rename(db, "Late"))).toMatch(/too long for a lock/);
      expect(await causeOf(db.transaction((tx) => rename(tx, "Late")))).toMatch(/too long for a lock/);
      await holder.query("rollback");

      const hasty = await open({ statementMs: 500, graceMs: 60_000 });
      expect(await causeOf(hasty.db.execute(sql`select pg_sleep(100)`))).toMatch(/ran too long/);

      const { db: stalling, proxy } = await open({ abandonedMs: 1000 });
      const stalled = stalling.transaction(() => expect.poll(() => proxy.open).toBe(0));
      expect(await causeOf(stalled)).toMatch(/had stalled/);
    });

    it("name a pool with no free connection", async () => {
      const { db, proxy } = await (await prepare()).open();
      await Promise.all(Array.from({ length: 10 }, () => db.$count(players)));
      proxy.freeze();
      fakeTimers();
      const causes = Array.from({ length: 11 }, () => causeOf(db.$count(players)));
      await new Promise(setImmediate);
      vi.advanceTimersByTime(LIMITS.connectMs);
      expect(await causes.at(-1)).toMatch(/No connection to Postgres came free in 10 s/);
    });

    it("let a migration, a backup and a restore outlast the usual limits, and then apply those again", async () => {
      const { admin, open, holder } = await prepare();
      const limits = { statementMs: 500, graceMs: 500, lockMs: 50 };
      const [{ db }, other] = [await open(limits), await open(limits)];
      const afterLongWait = async (lock, work) => {
        await holder.query(`begin; ${lock}`);
        const done = work();
        const waiting = `select from pg_stat_activity where datname = current_database()
          and wait_event_type = 'Lock' and now() - query_start > '1.1 s'`;
        const waited = expect.poll(() => runSql(admin, waiting)).toHaveLength(1);
        await Promise.all([done, waited.then(() => holder.query("rollback"))]);
        return done;
      };
      const output = new PassThrough();
      const file = buffer(output);
      expect(await afterLongWait("lock table players", () => backUp(db, output, () => {}))).toBe(1);
      await holder.query("delete from players");
      const input = Readable.from([await file]);
      expect(await afterLongWait("lock table players", () => restore(db, input, () => {}))).toBe(1);
      await holder.query("grant select on players to public");
      await afterLongWait(`select pg_advisory_xact_lock(${0x6b616c61})`, () => migrate(other.db));
      expect(await rowsOf(db, sql`show statement_timeout`)).toEqual([{ statement_timeout: "500ms" }]);
    });

    it("keep long work's transaction alive while it waits for its file, and no longer", async () => {
      const { db, proxy } = await (await prepare()).open();
      vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
      await db.transaction(async (tx) => {
        await allowLongWork(tx);
        const { received } = proxy;
        vi.advanceTimersByTime(LIMITS.abandonedMs / 2);
        await until(() => proxy.received > received);
      });
      expect(vi.getTimerCount()).toBe(0);
    });

    it("do not hold up closing", async () => {
      const { db, proxy, close } = await (await prepare()).open({ statementMs: 600_000 });
      await Promise.all([db.$count(players), db.$count(players)]);
      proxy.freeze();
      const { received } = proxy;
      const cause = causeOf(db.$count(players));
      await until(() => proxy.received > received);
      await close();
      expect(await cause).toMatch(/was closed/);
    });

    it("end in an idle pool with no connection and no timer", async () => {
      const { db, proxy } = await (await prepare()).open();
      vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
      await Promise.all([db.$count(players), db.transaction((tx) => rename(tx, "Awake"))]);
      vi.advanceTimersByTime(LIMITS.idleMs);
      await until(() => proxy.open === 0);
      expect(vi.getTimerCount()).toBe(0);
      expect(await db.$count(players)).toBe(1);
    });
  });

  it("get back the slots that dead connections hold under a connection limit", async () => {
    const setUp = "create role one login connection limit 1";
    const { url } = await host.database({ user: "one", setUp });
    const proxy = await TcpProxy.start(url);
    const vanished = await openPostgres(proxy.url, { ...LIMITS, abandonedMs: 1000 });
    await vanished.db.execute(sql`select 1`);
    proxy.freeze();
    const restarted = await openPostgres(url, { ...LIMITS, connectMs: 60_000 });
    expect(await rowsOf(restarted.db, sql`select 1 as one`)).toEqual([{ one: 1 }]);
    await Promise.all([restarted.close(), vanished.close(), proxy.close()]);
  });

  it("name a server that has no connection to spare", async () => {
    const { url } = await host.database({ user: "nil", setUp: "create role nil login connection limit 0" });
    await expect(openPostgres(url, { ...LIMITS, connectMs: 1000 })).rejects.toThrow("no connection to spare");
  });
});
