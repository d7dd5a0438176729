import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { createLog } from "../../src/cli/runtime/log.js";
import { DAY, MINUTE } from "../../src/club/club.js";
import { AutomaticBackups } from "../../src/db/automatic-backups.js";
import { Damage, rowsOf } from "../../src/db/database.js";
import { checkFiles } from "../../src/db/integrity.js";
import { openDatabase } from "../../src/db/open.js";
import { fileOf, HARMS } from "../support/damage.js";
import { embeddedStorage, scratchFolder } from "../support/scratch.js";

const run = (db, statement) => rowsOf(db, sql.raw(statement));
const original = embeddedStorage();

function copyOf({ dataDir }) {
  const copy = { databaseUrl: null, dataDir: scratchFolder() };
  cpSync(dataDir, copy.dataDir, { recursive: true });
  return copy;
}

beforeAll(async () => {
  const { db, close } = await openDatabase(original);
  await run(db, "insert into players (id, name) select n, 'Player ' || n from generate_series(1, 3000) n");
  await run(db, "insert into nicknames select id, '1', name from players limit 3");
  const long = "(select string_agg(md5(n::text), '') from generate_series(1, 2000) n)";
  await run(db, `update players set name = ${long} where id = '1'`);
  await close();
});

describe("a damaged embedded database", () => {
  it("is found out, whichever file was harmed and how", async () => {
    const storage = copyOf(original);
    const { db, close } = await openDatabase(storage);
    const [{ toast }] = await run(
      db,
      "select reltoastrelid::regclass as toast from pg_class where relname = 'players'",
    );
    const check = () => checkFiles(db, join(storage.dataDir, "postgres"));
    const tables = {
      players: "players",
      players_pkey: "players",
      [toast]: "players",
      nicknames: "nicknames",
      rating_changes_id_seq: "rating_changes_id_seq",
      "drizzle.__drizzle_migrations": "__drizzle_migrations",
    };
    for (const [name, table] of Object.entries(tables)) {
      const file = join(storage.dataDir, await fileOf(db, name));
      await check();
      const whole = readFileSync(file);
      for (const [how, harm] of Object.entries(HARMS)) {
        harm(file);
        await expect(check(), `${name} ${how}`).rejects.toMatchObject({ table });
        writeFileSync(file, whole);
      }
    }
    await close();
  });

  it("is found out after new rows have taken the places of the lost ones", async () => {
    const storage = copyOf(original);
    const first = await openDatabase(storage);
    const file = join(storage.dataDir, await fileOf(first.db, "nicknames"));
    await first.close();
    // Postgres has yet to read this table, and so takes it for an empty one.
    const { db, check, close } = await openDatabase(storage);
    HARMS.emptied(file);
    await run(db, "insert into nicknames select id, '2', 'New' from players limit 50");
    await run(db, "vacuum nicknames");
    await expect(check()).rejects.toMatchObject({ table: "nicknames" });
    await close();
    await expect(openDatabase(storage)).rejects.toMatchObject({ table: "nicknames" });
  });

  it("stops, and neither makes a backup nor deletes one", async () => {
    const storage = copyOf(original);
    const embedded = await openDatabase(storage);
    const log = createLog({ token: null, logLevel: "silent" });
    const backUpOn = (day) =>
      new AutomaticBackups({ ...storage, embedded, log, now: () => day * DAY }).check();
    await backUpOn(0);
    HARMS.halved(join(storage.dataDir, await fileOf(embedded.db, "nicknames")));
    await backUpOn(40);
    expect(await embedded.failed).toBeInstanceOf(Damage);
    expect(readdirSync(join(storage.dataDir, "backups"))).toEqual(["daily-1970-01-01T000000Z.jsonl.gz"]);
    await embedded.close();
  });

  it("stops when a query in a transaction meets the damage", async () => {
    const storage = copyOf(original);
    const { db, failed, close } = await openDatabase(storage);
    HARMS["changed in one bit"](join(storage.dataDir, await fileOf(db, "players")));
    await expect(db.transaction((tx) => run(tx, "select max(name) from players"))).rejects.toThrow(Damage);
    expect(await failed).toBeInstanceOf(Damage);
    await close();
  });

  it("stops within ten minutes if no query does", async () => {
    const storage = copyOf(original);
    vi.useFakeTimers({ toFake: ["setInterval"] });
    const { db, failed, close } = await openDatabase(storage);
    HARMS.emptied(join(storage.dataDir, await fileOf(db, "nicknames")));
    vi.advanceTimersByTime(10 * MINUTE).useRealTimers();
    expect(await failed).toMatchObject({ table: "nicknames" });
    await close();
  });
});

it("finds no damage during writes, rollbacks, deletions and vacuums, or after a crash among them", async () => {
  const storage = copyOf(original);
  const { db, check, close } = await openDatabase(storage);
  await run(db, "create index on players (name) where length(name) < 50");
  const crashes = [];
  const churn = async () => {
    for (let round = 0; round < 2; round++) {
      await run(
        db,
        `insert into players (id, name) select '${round} ' || n, 'Same' from generate_series(1, 2000) n`,
      );
      await run(db, "update players set alerts = 'none' where id like '%7'");
      const undone = db.transaction(async (tx) => {
        await run(tx, "insert into players (id) select 'undone ' || n from generate_series(1, 1000) n");
        await run(tx, "checkpoint");
        crashes.push(copyOf(storage));
        tx.rollback();
      });
      await expect(undone).rejects.toThrow("Rollback");
      await run(db, `delete from players where id like '${round} %'`);
      await run(db, round === 0 ? "vacuum full players" : "vacuum");
    }
    crashes.push(copyOf(storage));
  };
  let isBusy = true;
  const churned = churn().finally(() => {
    isBusy = false;
  });
  while (isBusy) await check();
  await churned.finally(close);
  for (const crash of crashes) {
    const recovered = await openDatabase(crash);
    expect(await recovered.db.$count(sql`nicknames`).finally(recovered.close)).toBe(3);
  }
});
