import fs from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { describe, expect, it, vi } from "vitest";
import { newGameRow } from "../../src/club/games/start.js";
import { insertGames } from "../../src/club/games/writer.js";
import { driverError, rowsOf } from "../../src/db/database.js";
import { appliedMigrations, knownMigrations } from "../../src/db/migrations.js";
import { connect, openDatabase } from "../../src/db/open.js";
import { games, players } from "../../src/db/schema.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { embeddedStorage, freshStorage, postgresUrl } from "../support/storage.js";

describe("the embedded database", () => {
  it("syncs each commit, yields to the event loop, and guards its one connection and its folder", async () => {
    const storage = embeddedStorage();
    const { db, close } = await openDatabase(storage);
    const fsync = vi.spyOn(fs, "fsyncSync");
    await db.insert(players).values({ id: "1" });
    expect(fsync).toHaveBeenCalled();
    fsync.mockRestore();

    let finished = 0;
    const queries = Array.from({ length: 50 }, () => db.execute(sql`select 1`).then(() => finished++));
    await queries[0];
    await new Promise(setImmediate);
    expect(finished).toBeLessThan(5);
    await Promise.all(queries);

    expect(
      driverError(await db.transaction(() => db.select().from(players)).catch((error) => error)).message,
    ).toContain("outer database");
    await expect(connect(storage)).rejects.toThrow("Another Kalah process");
    await close();
    fs.writeFileSync(join(storage.dataDir, "postgres", "PG_VERSION"), "17\n");
    await expect(connect(storage)).rejects.toThrow(/from Postgres 17.*kalah backup/);
  });

  it("plans a statement once, keeps only the latest plans, and goes on after an error", async () => {
    const { db, close } = await openDatabase(embeddedStorage());
    const divide = (by) => rowsOf(db, sql`select 6 / ${by}::int as share`);
    const prepared = (pattern) =>
      rowsOf(
        db,
        sql`select (generic_plans + custom_plans)::int as runs from pg_prepared_statements where statement like ${pattern}`,
      );
    expect(await divide(2)).toEqual([{ share: 3 }]);
    for (let number = 0; number < 300; number++) {
      expect(await rowsOf(db, sql.raw(`select ${number} as number`))).toEqual([{ number }]);
      if (number % 100 === 0) expect(await divide(3)).toEqual([{ share: 2 }]);
    }
    expect(await prepared("%as share")).toEqual([{ runs: 4 }]);
    expect(await prepared("%")).toHaveLength(200);
    expect(await rowsOf(db, sql`select 0 as number`)).toEqual([{ number: 0 }]);

    await expect(divide(0)).rejects.toMatchObject({ cause: { code: "22012" } });
    await expect(db.execute(sql`select nonsense`)).rejects.toMatchObject({ cause: { code: "42703" } });
    expect(await divide(6)).toEqual([{ share: 1 }]);
    await close();
  });

  it("undoes a failed transaction, and takes no more statements from it", async () => {
    const { db, close } = await openDatabase(embeddedStorage());
    let ended = null;
    const twice = async (tx) => {
      ended = tx;
      await Promise.all(["1", "2", "1"].map((id) => tx.insert(players).values({ id })));
    };
    await expect(db.transaction(twice)).rejects.toMatchObject({ cause: { code: "23505" } });
    await expect(ended.insert(players).values({ id: "3" })).rejects.toMatchObject({
      cause: { message: "This transaction has ended." },
    });
    expect(await db.$count(players)).toBe(0);
    await close();
  });
});

describe("migrations", () => {
  it.skipIf(!postgresUrl)("are applied once when processes start together", async () => {
    const storage = await freshStorage();
    const databases = await Promise.all([1, 2, 3, 4].map(() => openDatabase(storage)));
    expect(await appliedMigrations(databases[0].db)).toBe(knownMigrations().length);
    await Promise.all(databases.map((database) => database.close()));
  });

  it("leave a newer release's database untouched", async () => {
    const storage = await freshStorage();
    const first = await openDatabase(storage);
    await first.db.execute(
      sql`update drizzle.__drizzle_migrations set created_at = 9999999999999 where id = 2`,
    );
    await first.close();
    await expect(openDatabase(storage)).rejects.toThrow("newer release");
    const { db, close } = await connect(storage);
    expect(await rowsOf(db, sql`select id from drizzle.__drizzle_migrations`)).toHaveLength(
      knownMigrations().length,
    );
    await close();
  });

  it("add constraints that reject an invalid game", async () => {
    const { db, close } = await openDatabase(await freshStorage());
    await db.insert(players).values([{ id: "1" }, { id: "2" }]);
    const post = { serverId: null, shardKey: 0, channelId: "1", locale: "en-US", canPost: true };
    await insertGames(db, [
      newGameRow(
        {
          ...post,
          rules: DEFAULT_RULES,
          startPosition: null,
          clockMs: 1000,
          incrementMs: null,
          firstId: "1",
          secondId: "2",
          stakes: "rated",
        },
        0,
      ),
    ]);
    const broken = {
      games_two_people: { secondId: "1" },
      games_two_players: { secondId: null },
      games_never_stuck: { deadline: null },
      games_decided: { outcome: "first" },
      games_moves: { moves: "G", step: 1 },
      games_rules: { rules: { seeds: 4 } },
    };
    for (const [constraint, change] of Object.entries(broken)) {
      expect(
        driverError(
          await db
            .update(games)
            .set(change)
            .catch((error) => error),
        ).message,
      ).toContain(constraint);
    }
    await close();
  });
});
