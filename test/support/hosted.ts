import { afterAll, beforeAll, expect } from "vitest";
import { Cluster } from "./cluster.js";
import { PgBouncer } from "./pgbouncer.js";
import { runSql, scratchDatabase, withParts } from "./postgres.js";

/** A cluster for tests that make roles or change settings, with PgBouncer in front for `users`. */
export function useHost({ files = () => ({}), users = [] } = {}) {
  const host = {
    /** A new database, prepared by the superuser. `admin` is its address for that user, `url` for `user`. */
    async database({ user = "kalah", setUp = "", options = "" } = {}) {
      const { url: admin, name } = await scratchDatabase(host.cluster.url, options);
      await runSql(admin, setUp.replaceAll("$DB", name));
      return { admin, url: withParts(admin, { username: user }) };
    },
  };
  beforeAll(async () => {
    host.cluster = await Cluster.create(files());
    host.bouncer = await PgBouncer.start(host.cluster.url, users);
  });
  afterAll(async () => {
    await host.bouncer?.stop();
    await host.cluster?.remove();
  });
  return host;
}

/** Plays rated games to their ends, all at once, with time passing after their first moves. */
export async function expectWholeGames(bot, count = 1) {
  const tables = Array.from({ length: count }, () => bot.server());
  const startedAt = bot.time;
  const boards = await Promise.all(
    tables.map(async (table) => bot.play(table, await bot.game(table, "clock:10+5"), "Aa")),
  );
  await bot.pass(1000);
  await Promise.all(tables.map((table, index) => bot.playOut(table, boards[index])));
  await bot.settle();
  for (const board of boards) {
    const record = await bot.record(board);
    expect(record).toMatchObject({ startedAt, endedAt: bot.time, stakes: "rated" });
    expect(record.moves.length).toBeGreaterThan(5);
    expect(board.content).toContain("→");
  }
}
