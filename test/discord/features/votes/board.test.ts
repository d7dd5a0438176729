import { eq } from "drizzle-orm";
import { beforeAll, describe, expect, it } from "vitest";
import { SECOND } from "../../../../src/club/club.js";
import { programmes } from "../../../../src/db/schema.js";
import { BOARD_REST } from "../../../../src/discord/features/votes/handlers.js";
import { LINK_LASTS } from "../../../../src/discord/features/votes/kept.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { useBot } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";
import { evening, judgeQuickly, setGame, startVotes } from "./support.js";

const bot = useBot();
beforeAll(() => judgeQuickly(bot) && undefined);

async function begin() {
  const table = bot.server();
  const board = await startVotes(bot, table);
  await setGame(bot, table, { turnout: 9 });
  await bot.pass(10 * SECOND);
  return { ...table, board, boards: (channel = table.channel) => bot.boards(channel) };
}

describe("in the evening, the board", () => {
  it("stays where it is if nothing has buried it, and comes down no later that day", async () => {
    const table = await begin();
    await evening(bot, table);
    bot.world.chat(table.channel.id, 5);
    await table.one.click(table.board, "A");
    await bot.pass(10 * SECOND);
    expect(table.boards()).toEqual([table.board]);
  });

  it("comes down if it is buried, and leaves a link that is then deleted", async () => {
    const table = await begin();
    const { board, channel } = table;
    bot.world.chat(channel.id, 5);
    await evening(bot, table);
    const last = bot.posted(channel).at(-1);
    expect(table.boards()).toEqual([last]);
    expect(board.content).toMatch(new RegExp(`has moved.*${last.id}`));
    await bot.pass(LINK_LASTS);
    expect(bot.posted(channel)).not.toContain(board);
  });

  it.each([0, 5])("comes back once if it was deleted, and not before", async (under) => {
    const table = await begin();
    await table.one.click(table.board, "A");
    bot.world.remove(table.board.id);
    bot.world.chat(table.channel.id, under);
    await bot.pass(10 * SECOND);
    expect(table.boards()).toEqual([]);
    await evening(bot, table);
    await bot.pass(LINK_LASTS);
    expect(table.boards()).toMatchObject([{ content: expect.stringContaining("1 vote") }]);
  });

  it("follows the programme to another channel", async () => {
    const table = await begin();
    const other = bot.world.addChannel("other", table.guildId);
    await bot.db.update(programmes).set({ channelId: other.id }).where(eq(programmes.id, table.guildId));
    await evening(bot, table);
    expect([table.boards().length, table.boards(other).length]).toEqual([0, 1]);
  });
});

describe("a tap on a buried board", () => {
  it("brings it down once, and then it rests", async () => {
    const { one, two, three, board, channel, boards } = await begin();
    await bot.pass(BOARD_REST);
    bot.world.chat(channel.id, 5);
    await Promise.all([one, two].map((player) => player.click(board, "A")));
    await bot.settle();
    await bot.pass(10 * SECOND);
    const last = bot.posted(channel).at(-1);
    expect([boards(), last.content]).toEqual([[last], expect.stringContaining("2 votes")]);
    bot.world.chat(channel.id, 5);
    await three.click(last, "B");
    await bot.pass(LINK_LASTS);
    expect(boards()).toEqual([last]);
  });

  it("leaves the old board in play if Discord refuses the new one", async () => {
    const { one, two, board, channel } = await begin();
    await bot.pass(BOARD_REST);
    bot.world.chat(channel.id, 5);
    bot.standIn.injectFault = ({ method, path }) =>
      method === "POST" && path.endsWith(`${channel.id}/messages`)
        ? { refuse: new ApiError(403, 50013, "Missing Permissions") }
        : undefined;
    await one.click(board, "A");
    await bot.pass(LINK_LASTS);
    await two.click(board, "A");
    await bot.pass(LINK_LASTS);
    expect([board.content, houses(board).length]).toEqual([expect.stringContaining("2 votes"), 6]);
  });
});
