import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { runningGames } from "../../../../src/club/games/record.js";
import { threads } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { gameIdOf, useBot } from "../../../support/harness.js";
import { leave } from "./support.js";

const bot = useBot();
const [BEFORE, AFTER] = ["One vs Two", "Deleted player vs Two"];
const changes = () =>
  bot.requests.filter(({ method, path }) => method === "PATCH" && /channels\/\d+$/.test(path));

/** Oldest first. */
async function threaded(count = 1) {
  const table = bot.server();
  await table.manager.click(await table.manager.type("/kalah settings"), "Give each game a thread");
  for (let game = 0; game < count; game++) {
    await bot.game(table);
    await bot.pass(MINUTE);
  }
  const opened = [...bot.world.channels.values()].filter(({ parentId }) => parentId === table.channel.id);
  expect(opened.map(({ name }) => name)).toEqual(Array(count).fill(BEFORE));
  return { ...table, opened, thread: opened[0] };
}

describe("the thread of a deleted player's game", () => {
  it("is renamed, one at a time and newest first, also across a restart", async () => {
    const { one, two, opened } = await threaded(3);
    const names = () => opened.map(({ name }) => name);
    await leave(one);
    await bot.settle();
    expect(names()).toEqual([BEFORE, BEFORE, AFTER]);
    await bot.restart();
    await bot.pass(5 * SECOND);
    expect(names()).toEqual([BEFORE, AFTER, AFTER]);
    await leave(two);
    await bot.pass(MINUTE);
    expect(names()).toEqual(Array(3).fill("Deleted player vs Deleted player"));
  });

  it("is renamed though its board has moved out of it", async () => {
    const { one, thread, channel } = await threaded();
    await one.click(await one.type("/kalah games"), "1");
    expect(await runningGames(bot.db, one.id)).toMatchObject([{ channelId: channel.id }]);
    await leave(one);
    await bot.settle();
    expect(thread.name).toBe(AFTER);
  });

  it("is archived again if it was, even if Discord fails in between", async () => {
    const { one, thread } = await threaded();
    const board = bot.boards(thread).at(-1);
    await one.in(thread).click(board, "Quit game");
    await bot.pass(HOUR);
    thread.restriction = "archived";
    bot.standIn.injectFault = ({ body }) =>
      body?.archived ? { refuse: new ApiError(500, 0, "Internal Server Error") } : undefined;
    await leave(one);
    await bot.settle();
    expect([thread.name, thread.restriction]).toEqual([AFTER, undefined]);
    bot.standIn.injectFault = () => undefined;
    await bot.pass(10 * MINUTE);
    expect(thread.restriction).toBe("archived");
  });

  it("is renamed once a lost permission is back", async () => {
    const { one, thread, channel } = await threaded();
    channel.denied = ["ViewChannel"];
    await leave(one);
    await bot.pass(MINUTE);
    expect(thread.name).toBe(BEFORE);
    channel.denied = [];
    await bot.pass(HOUR);
    expect(thread.name).toBe(AFTER);
  });

  it("is tried ten times if it stays locked", async () => {
    const { one, thread } = await threaded();
    thread.restriction = "locked";
    await leave(one);
    for (let step = 0; step < 12; step++) await bot.pass(11 * DAY);
    expect(changes()).toHaveLength(10);
  });

  it("is left alone if it is a channel, or somebody else's thread, as the upgrade may have recorded", async () => {
    const table = bot.server();
    const own = bot.world.addChannel("Our corner", table.guildId, { parentId: table.channel.id });
    for (const channel of [table.channel, own]) {
      const board = await bot.game({ one: table.one.in(channel), two: table.two.in(channel) });
      await bot.db.insert(threads).values({ id: channel.id, gameId: gameIdOf(board), shardKey: 0 });
    }
    await leave(table.one);
    await bot.pass(MINUTE);
    expect([changes(), own.name]).toEqual([[], "Our corner"]);
  });
});
