import { eq } from "drizzle-orm";
import { describe, expect, it, vi } from "vitest";
import { createLog } from "../../../src/cli/runtime/log.js";
import { DAY, HOUR, MINUTE, SECOND } from "../../../src/club/club.js";
import { changeGames } from "../../../src/club/games/writer.js";
import { reschedule } from "../../../src/club/jobs/job.js";
import { Scheduler } from "../../../src/club/jobs/scheduler.js";
import { loadServer } from "../../../src/club/servers/servers.js";
import { games, players, servers } from "../../../src/db/schema.js";
import { gameIdOf, useBot } from "../../support/harness.js";

const bot = useBot();
const log = createLog({ token: null, logLevel: "silent" });
const ONLY_SHARD = { count: 1, ids: [0] };

/**
 * Returns a function that runs one round of a new scheduler, waits for it, and lists its runs as "job:id".
 */
function schedulerOf(jobs, shards = ONLY_SHARD, slowdown = 1) {
  const runs = [];
  const declared = jobs.map(({ name, run, ...rest }) => ({
    ...{ name, leaseMs: null, concurrency: 10, backOffMs: SECOND, ...rest },
    run: async (_services, claim) => runs.push(`${name}:${claim.id}`) && run?.(claim),
  }));
  const scheduler = new Scheduler({
    club: bot.club,
    log,
    jobs: declared,
    services: {},
    slowdown,
    beforeRound: async () => shards,
  });
  return async () => {
    await scheduler.round();
    await scheduler.idle();
    return runs.splice(0);
  };
}

const fails = () => Promise.reject(new Error("No."));

describe("a job", () => {
  it("backs off for its own time, and holds up no other job of the same game", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const id = gameIdOf(board);
    await changeGames(bot.db, eq(games.id, id), { alertAt: bot.time, deadline: bot.time });
    const round = schedulerOf([
      { name: "alert", owner: "game", dueColumn: "alertAt", backOffMs: 10 * SECOND, run: fails },
      { name: "flag", owner: "game", dueColumn: "deadline" },
    ]);
    expect(await round()).toEqual([`alert:${id}`, `flag:${id}`]);
    bot.time += 9 * SECOND;
    expect(await round()).toEqual([`flag:${id}`]);
    bot.time += SECOND;
    expect(await round()).toEqual([`alert:${id}`, `flag:${id}`]);
  });

  it("keeps its pace, and a slower one on a slow database", async () => {
    const ids = Array.from({ length: 10 }, (_, index) => ({
      id: `paced-${index}`,
      searchRepaidAt: bot.time,
    }));
    await bot.db.insert(players).values(ids);
    const job = { name: "paced", owner: "player", dueColumn: "searchRepaidAt", perSecond: 8 };
    for (const [slowdown, count] of [
      [1, 8],
      [4, 2],
    ]) {
      const round = schedulerOf([job], ONLY_SHARD, slowdown);
      expect([(await round()).length, (await round()).length]).toEqual([count, 0]);
    }
  });

  it("owned by a player runs on shard 0, again when its lease ends, and no more once it is cleared", async () => {
    await bot.db.update(players).set({ searchRepaidAt: null });
    await bot.db.insert(players).values({ id: "7", searchRepaidAt: bot.time });
    const run = vi.fn();
    const job = { name: "person", owner: "player", dueColumn: "searchRepaidAt", leaseMs: MINUTE, run };
    expect(await schedulerOf([job], { count: 2, ids: [1] })()).toEqual([]);
    const round = schedulerOf([job], { count: 2, ids: [0] });
    expect([await round(), await round()]).toEqual([["person:7"], []]);
    bot.time += MINUTE;
    run.mockImplementation((claim) => reschedule(bot.db, claim, null));
    expect(await round()).toEqual(["person:7"]);
    bot.time += DAY;
    expect(await round()).toEqual([]);
  });

  it("owned by a server runs on that server's shard, and keeps a time that was set while it ran", async () => {
    await bot.db.insert(servers).values({ id: "8", shardKey: 5, locale: "en-US", recomputeAt: bot.time });
    const run = async (claim) => {
      await bot.db
        .update(servers)
        .set({ recomputeAt: bot.time + HOUR })
        .where(eq(servers.id, claim.id));
      await reschedule(bot.db, claim, null);
    };
    const job = { name: "server", owner: "server", dueColumn: "recomputeAt", leaseMs: MINUTE, run };
    expect(await schedulerOf([job], { count: 2, ids: [0] })()).toEqual([]);
    expect(await schedulerOf([job], { count: 2, ids: [1] })()).toEqual(["server:8"]);
    expect((await loadServer(bot.db, "8")).recomputeAt).toBe(bot.time + HOUR);
  });
});

it("runs nothing while no shard is connected, but still finds that the database is up", async () => {
  await bot.db.insert(players).values({ id: "9", searchRepaidAt: bot.time });
  const jobs = [
    { name: "person", owner: "player", dueColumn: "searchRepaidAt", leaseMs: null, concurrency: 1 },
  ];
  const beforeRound = async () => ({ count: 1, ids: [] });
  const scheduler = new Scheduler({ club: bot.club, log, jobs, services: {}, beforeRound });
  expect([await scheduler.round(), scheduler.lastRoundAt]).toEqual([0, bot.time]);
});
