import { cpSync } from "node:fs";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { rowsOf } from "../../src/db/database.js";
import { withLiveSnapshot } from "../../src/db/live-snapshot.js";
import { openDatabase } from "../../src/db/open.js";
import { embeddedStorage, scratchFolder } from "../support/scratch.js";

const storage = embeddedStorage();
const { signal } = new AbortController();
let database: Awaited<ReturnType<typeof openDatabase>>;
const run = (statement) => rowsOf(database.db, sql.raw(statement));

beforeAll(async () => {
  database = await openDatabase(storage);
  await run("insert into players (id, name) select n, 'Player ' || n from generate_series(1, 3000) n");
  await run("insert into nicknames select id, '1', name from players");
});
afterAll(() => database.close());

const stored = async () =>
  (
    await run(
      "select to_jsonb(t)::text as row from players t union all select to_jsonb(t)::text from nicknames t",
    )
  )
    .map(({ row }) => row)
    .sort();

async function read(snapshot, between = async () => {}) {
  const rows = [];
  for await (const batch of snapshot.batches) {
    rows.push(...batch.rows);
    await between();
  }
  expect(rows).toHaveLength(snapshot.rows);
  return rows.sort();
}

describe("a live snapshot", () => {
  it("holds the rows of its first moment, whatever is written between its batches", async () => {
    const before = await stored();
    let round = 0;
    const change = async () => {
      round += 1;
      const some = (offset) => `abs(hashtext(id)) % 100 = ${(round * 4 + offset) % 100}`;
      await run(`update players set name = name || '!' where ${some(0)} or id in ('1', '2999')`);
      await run(`update players set id = id || 'x' where ${some(1)}`);
      await run(`delete from nicknames where player_id in (select id from players where ${some(2)})`);
      const undone = database.db.transaction(async (tx) => {
        await tx.execute(sql.raw(`update players set name = 'undone' where ${some(3)}`));
        tx.rollback();
      });
      await expect(undone).rejects.toThrow("Rollback");
      // This frees the places of the old rows, and the new ones take them.
      await run("vacuum players, nicknames");
      await run(`insert into players (id) select 'new ${round} ' || n from generate_series(1, 50) n`);
    };
    const rows = await withLiveSnapshot(database, signal, async (snapshot) => {
      await change();
      return read(snapshot, change);
    });
    expect(round).toBeGreaterThan(8);
    expect(rows).toEqual(before);
    expect(await withLiveSnapshot(database, signal, read)).toEqual(await stored());
  });

  it("takes turns with another, and leaves nothing behind when it is stopped", async () => {
    const stopping = new AbortController();
    const stopped = withLiveSnapshot(database, stopping.signal, (snapshot) =>
      read(snapshot, async () => stopping.abort()),
    );
    const next = withLiveSnapshot(database, signal, read);
    await expect(stopped).rejects.toThrow("aborted");
    expect(await next).toEqual(await stored());
    expect(await run("select 1 from pg_trigger where tgname = 'set_aside'")).toEqual([]);
  });

  it("does no harm if the process dies during it", async () => {
    const dataDir = scratchFolder();
    await withLiveSnapshot(database, signal, async () => {
      await run("update players set name = 'changed' where id = '5'");
      cpSync(storage.dataDir, dataDir, { recursive: true });
    });
    const copy = await openDatabase({ databaseUrl: null, dataDir });
    const { db, close } = copy;
    await db.execute(sql`update players set name = name`);
    expect(await db.$count(sql`snapshot.old_rows`)).toBe(0);
    expect(await withLiveSnapshot(copy, signal, read).finally(close)).toEqual(await stored());
  });
});
