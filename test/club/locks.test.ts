import { getTableName } from "drizzle-orm";
import pg from "pg";
import { expect, it } from "vitest";
import { acceptChallenge } from "../../src/club/challenges/challenges.js";
import { resign } from "../../src/club/games/play.js";
import { LOCK_ORDER } from "../../src/club/locks.js";
import { REDRAW_GRACE } from "../../src/club/messages/messages.js";
import { endGame, setBarred, startSeason } from "../../src/club/moderation/moderation.js";
import { continueVoiding, voidGames } from "../../src/club/moderation/voiding.js";
import { setPreferences } from "../../src/club/players/preferences.js";
import { deletePerson } from "../../src/club/privacy/deletion.js";
import { joinTournament } from "../../src/club/tournaments/entries.js";
import { moderationLog } from "../../src/db/schema.js";
import { gameIdOf, useBot } from "../support/harness.js";
import { houses } from "../support/player.js";
import { postgresUrl } from "../support/storage.js";

const bot = useBot();
const TABLES = LOCK_ORDER.map(getTableName);

/** A rated tournament's first game has ended, and its return game is under way. */
async function busyServer() {
  const table = bot.server();
  const { one, two, three, manager } = table;
  const message = await one.type("/kalah tournament preset:classic twice:true clock:30+0");
  for (const player of [one, two]) await player.click(message, "Join");
  await one.click(message, "Start");
  const nextBoard = async () => {
    await bot.pass(REDRAW_GRACE);
    const board = bot.posted(table.channel).findLast((each) => houses(each).length > 0);
    return bot.play(board.content.includes("**One**'s turn") ? table : { one: two, two: one }, board, "Aa");
  };
  await bot.resign(two, await nextBoard());
  const gameId = gameIdOf(await nextBoard());
  const challengeId = gameIdOf(await one.type(`/kalah challenge opponent:${three.id}`));
  const open = gameIdOf(await three.type("/kalah tournament"));
  await manager.send(await manager.type("/kalah moderate"), `mod-bar:${three.id}:0`);
  await manager.type("/kalah puzzle");
  await bot.settle();
  return { ...table, gameId, challengeId, open, moderator: { person: manager.person, place: manager.place } };
}

const PREPARATIONS = {
  "a later step of a void": ({ guildId, one, manager }) =>
    bot.db.insert(moderationLog).values({
      serverId: guildId,
      moderatorId: manager.id,
      action: "void-all",
      playerId: one.id,
      detail: "0",
      at: bot.time,
      unfinished: true,
    }),
};

const OPERATIONS = {
  "ending a rated game": ({ gameId, two }) => resign(bot.club, { gameId, playerId: two.id }),
  "a moderator's ending": ({ gameId, moderator }) => endGame(bot.club, moderator, gameId),
  voiding: ({ one, moderator }) => voidGames(bot.club, moderator, { playerId: one.id }),
  "a later step of a void": ({ guildId }) => continueVoiding(bot.club, guildId),
  barring: ({ one, moderator }) => setBarred(bot.club, moderator, one.id, { barred: true }),
  "a new season": ({ moderator }) => startSeason(bot.club, moderator, 1),
  "accepting a challenge": ({ challengeId, three }) => acceptChallenge(bot.club, challengeId, three),
  "joining a tournament": ({ open, one }) => joinTournament(bot.club, open, one.person),
  "being listed": ({ one }) => setPreferences(bot.club, one.person, { listedGlobally: true }),
  "deleting one's data": ({ one }) => deletePerson(bot.club, one.id),
};

/**
 * Runs the operation while another connection has every row of `table` locked. Returns null if it did not wait,
 * and otherwise the later tables in which it held a lock while it waited.
 */
async function heldWhileWaitingFor(table, operation) {
  const holder = new pg.Client(bot.storage.databaseUrl);
  await holder.connect();
  await holder.query(`begin; select from ${table} for update`);
  let done = false;
  const running = operation().finally(() => {
    done = true;
  });
  const isWaiting = async () =>
    (await holder.query("select from pg_locks where pg_backend_pid() = any (pg_blocking_pids(pid))"))
      .rowCount > 0;
  await expect.poll(async () => done || (await isWaiting()), { interval: 5 }).toBe(true);
  const held = done ? null : [];
  for (const later of done ? [] : TABLES.slice(TABLES.indexOf(table) + 1)) {
    const all = await holder.query(`select from ${later}`);
    const free = await holder.query(`select from ${later} for update skip locked`);
    if (free.rowCount < all.rowCount) held.push(later);
  }
  await holder.end();
  await running;
  return held;
}

// The embedded database has one connection, so nothing there ever waits for a lock.
it.skipIf(!postgresUrl).each(Object.keys(OPERATIONS))(
  "takes the locks for %s in LOCK_ORDER",
  async (name) => {
    const waits = [];
    for (const table of TABLES.slice(0, -1)) {
      const server = await busyServer();
      await PREPARATIONS[name]?.(server);
      const held = await heldWhileWaitingFor(table, () => OPERATIONS[name](server));
      if (held) waits.push({ table, held });
    }
    expect(waits.length).toBeGreaterThan(0);
    expect(waits.filter(({ held }) => held.length > 0)).toEqual([]);
  },
);
