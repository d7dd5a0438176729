import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { recordShardServers } from "../../../../src/club/memberships/memberships.js";
import { REDRAW_GRACE } from "../../../../src/club/messages/messages.js";
import { changeSettings, loadServer } from "../../../../src/club/servers/servers.js";
import { recordTrouble } from "../../../../src/club/servers/troubles.js";
import {
  bars,
  games,
  memberships,
  moderationLog,
  shards,
  tournaments,
  troubles,
} from "../../../../src/db/schema.js";
import { useBot } from "../../../support/harness.js";

const bot = useBot();

/** Events arrive in order, so once a command has been answered, the bot has heard the earlier ones. */
async function announce(event, { guildId }) {
  bot.standIn.gateway[event](guildId);
  await bot.player("Passer-by", bot.world.addChannel("dm", null)).type("/kalah help");
}

/** With settings, a bar and a moderation record. */
async function usedServer({ withBot = true } = {}) {
  const table = bot.server();
  const { manager, three, channel, guildId } = table;
  if (withBot) await announce("addBot", table);
  else bot.world.guilds.get(guildId).withoutBot = true;
  await changeSettings(bot.club, manager.place, () => ({ channelIds: [channel.id] }));
  await manager.send(await manager.type("/kalah moderate"), `mod-bar:${three.id}:1`);
  await recordTrouble(bot.club, manager.place, "puzzle", 50013);
  await bot.settle();
  return table;
}

async function recordsOf({ guildId }) {
  return {
    settings: (await loadServer(bot.db, guildId))?.channelIds.length ?? 0,
    bars: await bot.db.$count(bars, eq(bars.serverId, guildId)),
    log: await bot.db.$count(moderationLog, eq(moderationLog.serverId, guildId)),
    troubles: await bot.db.$count(troubles, eq(troubles.serverId, guildId)),
  };
}
const KEPT = { settings: 1, bars: 1, log: 1, troubles: expect.any(Number) };
const DELETED = { settings: 0, bars: 0, log: 0, troubles: 0 };

describe("removal from a server", () => {
  it("stops its jobs, and nobody loses or forfeits", async () => {
    const [table, other] = [await usedServer(), await usedServer()];
    const { one, two, manager, guildId } = table;
    const slow = await bot.play(table, await bot.game(table), "Aa");
    const fast = await bot.play(table, await bot.game(table, "clock:1+0"), "Aa");
    const elsewhere = await bot.play(other, await bot.game(other), "Aa");
    await one.type("/kalah challenge");
    const tournament = await one.type("/kalah tournament");
    for (const player of [one, two, manager]) await player.click(tournament, "Join");
    await one.click(tournament, "Start");
    await bot.pass(REDRAW_GRACE);

    await announce("removeBot", table);
    const earlier = bot.requests.length;
    // The flag is due before the removal has been saved.
    bot.time += 2 * MINUTE;
    await bot.db.update(shards).set({ aliveAt: bot.time });
    await bot.settle();
    expect((await bot.record(elsewhere)).endedAt).toBeNull();
    for (const ms of [HOUR, DAY, 8 * DAY]) await bot.pass(ms);
    const ended = await bot.db.select().from(games).where(eq(games.serverId, guildId));
    expect(ended).toMatchObject(Array(3).fill({ endReason: "aborted", outcome: null }));
    expect(await bot.db.select().from(tournaments).where(eq(tournaments.serverId, guildId))).toMatchObject([
      { state: "cancelled" },
    ]);
    expect(bot.requests.slice(earlier).filter(({ path }) => path.includes(table.channel.id))).toEqual([]);

    await announce("addBot", table);
    for (const board of [slow, fast]) {
      await bot.settle();
      expect(board.content).toContain("Game cancelled");
    }
  });

  it("deletes its settings and moderation records after 30 days", async () => {
    const table = await usedServer();
    await announce("removeBot", table);
    await bot.pass(20 * DAY);
    await bot.restart();
    await bot.pass(10 * DAY - 1);
    expect(await recordsOf(table)).toEqual(KEPT);
    await bot.pass(1);
    expect(await recordsOf(table)).toEqual(DELETED);
    expect(await loadServer(bot.db, table.guildId)).toBeUndefined();
    expect(await bot.db.$count(memberships, eq(memberships.id, table.guildId))).toBe(0);
  });

  it("keeps them if the bot is added again", async () => {
    const table = await usedServer();
    await announce("removeBot", table);
    await bot.pass(29 * DAY);
    await announce("addBot", table);
    await bot.pass(2 * DAY);
    expect(await recordsOf(table)).toEqual(KEPT);
  });

  it("puts the old messages right if the bot is added again", async () => {
    const table = await usedServer();
    const board = await bot.play(table, await bot.game(table), "Aa");
    const tournament = await table.one.type("/kalah tournament");
    await announce("removeBot", table);
    await bot.pass(DAY);
    await announce("addBot", table);
    await bot.settle();
    expect([board.content, tournament.content]).toEqual([
      expect.stringContaining("cancelled"),
      expect.stringContaining("Called off"),
    ]);
  });

  it("keeps the season, so that no old ladder is played on again", async () => {
    const table = await usedServer();
    await bot.win(table);
    await table.manager.send(await table.manager.type("/kalah moderate"), "mod-season-sure:1");
    await announce("removeBot", table);
    await bot.pass(30 * DAY);
    expect(await recordsOf(table)).toEqual(DELETED);
    await announce("addBot", table);
    expect((await bot.win(table)).content).toContain("**One** 1500\u00a0→");
    expect((await table.one.type("/kalah leaderboard")).content).toContain("Season 2");
  });

  it("is noticed if it happened while the bot was down, and an outage is not taken for one", async () => {
    const [removed, down, userInstalled] = [
      await usedServer(),
      await usedServer(),
      await usedServer({ withBot: false }),
    ];
    const boards = [];
    for (const table of [removed, down, userInstalled])
      boards.push(await bot.play(table, await bot.game(table), "Aa"));
    await announce("beginOutage", down);
    await bot.settle();
    await bot.bot.stop();
    bot.standIn.gateway.removeBot(removed.guildId);
    await bot.connect();
    await bot.settle();
    const records = await Promise.all(boards.map((board) => bot.record(board)));
    expect(records.map(({ endReason }) => endReason)).toEqual(["aborted", null, null]);
    await bot.pass(40 * DAY);
    expect(await Promise.all([removed, down, userInstalled].map(recordsOf))).toEqual([DELETED, KEPT, KEPT]);
  });

  it("is not read into another shard's list, or another bot's", async () => {
    const tables = [await usedServer(), await usedServer()];
    const shardOf = ({ guildId }) => Number((BigInt(guildId) >> 22n) % 1_000_003n);
    const shard = { count: 1_000_003, id: shardOf(tables[0]) };
    expect(await recordShardServers(bot.club, "42", shard, [])).toEqual([]);
    expect(await recordShardServers(bot.club, bot.world.bot.id, shard, [])).toEqual([tables[0].guildId]);
  });

  it("keeps the records while people play rated games there without the bot", async () => {
    const table = await usedServer();
    await announce("removeBot", table);
    table.channel.restriction = "user-install";
    await bot.pass(20 * DAY);
    await bot.win(table);
    await bot.pass(29 * DAY);
    expect(await recordsOf(table)).toEqual(KEPT);
    await bot.pass(DAY);
    expect(await recordsOf(table)).toEqual(DELETED);
  });

  it("is saved later if the database is down when it is heard", async () => {
    const table = await usedServer();
    await announce("removeBot", table);
    const { db } = bot.club;
    bot.club.db = Object.assign(Object.create(db), { transaction: () => Promise.reject(new Error("Down")) });
    await expect(bot.bot.scheduler.round()).rejects.toThrow("Down");
    bot.club.db = db;
    await bot.pass(30 * DAY);
    expect(await recordsOf(table)).toEqual(DELETED);
  });
});

it("caches no server and no channel", async () => {
  await bot.restart();
  await usedServer();
  const { guilds, channels } = bot.bot.client;
  expect([guilds.cache.size, channels.cache.size]).toEqual([0, 0]);
});
