import { describe, expect, it } from "vitest";
import { MINUTE, SECOND } from "../../../../src/club/club.js";
import { BOARD_REST } from "../../../../src/club/games/bring-back.js";
import { LINK_LIFE } from "../../../../src/discord/features/games/moved-board.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { FAR_UP } from "../../../../src/sandbox/phone.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { controls, houses, labels } from "../../../support/player.js";

const bot = useBot();

/** A game in which `one` is to move, far up its channel. */
async function buried(options = "", server = {}) {
  const table = bot.server(server);
  const board = await bot.play(table, await bot.game(table, options), "Aa");
  await bot.settle();
  bot.world.chat(table.channel.id, FAR_UP);
  const id = gameIdOf(board);
  const tap = (player, message) => player.send(message, `show:${id}`);
  return { ...table, table, board, tap };
}

const exists = ({ id }) => bot.world.messages.has(id);
const playable = (channel) => bot.posted(channel).filter((message) => houses(message).length > 0);

async function alertIn(channel) {
  await bot.pass(2 * MINUTE);
  return bot.posted(channel).findLast(({ content }) => content.includes("your move"));
}

describe("a buried board", () => {
  it("comes back where a phone shows it, with the same deadline, and plays on", async () => {
    const { table, one, channel, board, tap } = await buried("clock:10+5");
    const { deadline } = await bot.record(board);
    await bot.pass(10 * SECOND);
    const back = await tap(one, board);
    await bot.settle();
    expect([one.phone.sees(back), bot.world.messagesUnder(back)]).toEqual([true, 0]);
    expect(await bot.record(back)).toMatchObject({ messageId: back.id, deadline, pausedAt: null });
    expect(playable(channel)).toEqual([back]);
    expect((await bot.record(await bot.play(table, back, "B"))).moves).toBe("AaB");
  });

  it("leaves a link for a minute, and then nothing", async () => {
    const { one, channel, board, tap } = await buried("clock:10+5");
    const back = await tap(one, board);
    await bot.pass(LINK_LIFE - SECOND);
    expect([exists(board), board.content, labels(board)]).toEqual([
      true,
      expect.stringContaining(back.id),
      [],
    ]);
    await bot.pass(SECOND);
    expect(bot.posted(channel)).toEqual([back]);
  });

  it("loses its link in the end, though Discord fails at first", async () => {
    const { one, board, tap } = await buried("clock:10+5");
    await tap(one, board);
    bot.standIn.injectFault = ({ method }) =>
      method === "DELETE" ? { refuse: new ApiError(503, 0, "Down") } : undefined;
    await bot.pass(LINK_LIFE);
    expect(exists(board)).toBe(true);
    bot.standIn.injectFault = () => undefined;
    await bot.pass(MINUTE);
    expect(exists(board)).toBe(false);
  });

  it("keeps a link and a button in a channel that it has left", async () => {
    const { one, guildId, board } = await buried();
    const away = one.in(bot.world.addChannel("elsewhere", guildId));
    const moved = await away.click(await away.type("/kalah games"), "1 · Two");
    await bot.pass(10 * MINUTE);
    expect([exists(board), board.content]).toEqual([true, expect.stringContaining(moved.id)]);
    expect(await one.click(board, "Show board")).toMatchObject({ onlyFor: null, channelId: board.channelId });
  });

  it("keeps its link where the bot cannot delete it", async () => {
    const { one, board, tap } = await buried("", { restriction: "user-install" });
    const back = await tap(one, board);
    await bot.pass(LINK_LIFE);
    expect([exists(board), board.content]).toEqual([true, expect.stringContaining(back.id)]);
    expect(bot.requests.filter(({ method }) => method === "DELETE")).toEqual([]);
  });

  it("stays in its thread", async () => {
    const table = bot.server();
    await table.manager.send(await table.manager.type("/kalah settings"), "set-threads:1");
    await bot.game(table);
    await bot.settle();
    const thread = [...bot.world.channels.values()].find(({ parentId }) => parentId === table.channel.id);
    const alert = await alertIn(thread);
    const back = await table.one.in(thread).click(alert, "Show board");
    await bot.settle();
    expect(playable(thread)).toEqual([back]);
  });

  it("gives an onlooker their own, and stays where it is", async () => {
    const { three, board, tap } = await buried();
    const own = await tap(three, board);
    expect(own).toMatchObject({ onlyFor: three.id, content: expect.stringContaining("One") });
    expect((await bot.record(board)).messageId).toBe(board.id);
  });

  it("is not posted again once its game is over", async () => {
    const { one, two, board, tap } = await buried();
    await bot.resign(two, board);
    expect((await tap(one, board)).onlyFor).toBe(one.id);
    expect((await bot.record(board)).messageId).toBe(board.id);
  });
});

describe("an alert", () => {
  it("brings the board back with one tap, and goes with the old board after the move", async () => {
    const { table, one, channel, board } = await buried();
    const alert = await alertIn(channel);
    const back = await one.click(alert, "Show board");
    await bot.pass(10 * MINUTE);
    // The alert still links to the old message, which leads on.
    expect([alert.content, exists(board), board.content]).toEqual([
      expect.stringContaining(board.id),
      true,
      expect.stringContaining(back.id),
    ]);
    await bot.play(table, back, "C");
    await bot.pass(10 * SECOND);
    expect(bot.posted(channel)).toEqual([back]);
  });

  it("opens the player's own board in a DM, and leaves the shared one", async () => {
    const { one, board } = await buried();
    await one.click(await one.type("/kalah preferences"), "Alerts", ["dm"]);
    const dm = bot.world.directChannel(one.id);
    const own = await one.in(dm).click(await alertIn(dm), "Show board");
    await one.in(dm).click(own, "B");
    await bot.settle();
    expect(await bot.record(board)).toMatchObject({ messageId: board.id, moves: "AaB" });
  });
});

describe("repeated taps", () => {
  it("leave a board alone until somebody writes under it", async () => {
    const { one, three, channel, board, tap } = await buried();
    const back = await tap(one, board);
    await bot.pass(BOARD_REST.usual);
    expect(await tap(one, back)).toMatchObject(privateTo(one, /No chat/));
    bot.world.say(three.user, channel.id, "nice");
    expect((await tap(one, back)).onlyFor).toBeNull();
  });

  it("post one board if they come together", async () => {
    const { one, two, channel, board, tap } = await buried();
    const replies = await Promise.all([tap(one, board), tap(one, board), tap(two, board)]);
    await bot.settle();
    expect(replies.filter((reply) => controls(reply).length > 0)).toEqual(playable(channel));
    expect(bot.posted(channel)).toHaveLength(2);
  });

  it.each([
    ["a slow game", "", "two", BOARD_REST.usual],
    ["a fast game on one's own clock", "clock:10+5", "one", BOARD_REST.usual],
    ["a fast game on the opponent's clock", "clock:10+5", "two", BOARD_REST.opponentsClock],
  ])("give a private board until the shared one has rested, in %s", async (_, options, who, restMs) => {
    const game = await buried(options);
    const player = game[who];
    const back = await game.tap(player, game.board);
    bot.world.chat(game.channel.id, 1);
    await bot.pass(restMs - SECOND);
    const own = await game.tap(player, back);
    expect([own.onlyFor, gameIdOf(own)]).toEqual([player.id, gameIdOf(back)]);
    await bot.pass(SECOND);
    expect((await game.tap(player, back)).onlyFor).toBeNull();
  });
});

it("leads from an empty list of games to the lobby", async () => {
  const { one } = bot.server();
  const lobby = await one.click(await one.type("/kalah games"), "Find a game");
  expect(controls(lobby).map(({ custom_id }) => custom_id)).toContain("seek:blitz");
});
