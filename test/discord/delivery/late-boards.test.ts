import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../src/club/club.js";
import { loadTournament } from "../../../src/club/tournaments/record.js";
import { ApiError } from "../../../src/sandbox/api-error.js";
import { clockHelpers } from "../../support/clocks.js";
import { gameIdOf, useBot } from "../../support/harness.js";
import { houses } from "../../support/player.js";

const bot = useBot();
const { secondsLeft, sitOutRecess, refuse, mend, live, press, running, expectLossAfter } = clockHelpers(bot);

/** A tournament whose channel has just stopped taking the bot's posts. */
async function refusedTournament(size, clock) {
  await bot.pass(3 * DAY);
  const { channel, guildId } = bot.server();
  const players = Array.from({ length: size }, (_, index) => bot.player(`P${index}`, channel));
  const post = await players[0].type(`/kalah tournament clock:${clock} rounds:1`);
  const id = gameIdOf(post);
  for (const player of players) await player.click(post, "Join");
  await players[0].click(post, "Start");
  channel.denied = ["SendMessages"];
  await bot.settle();
  return { channel, guildId, players, load: async () => (await loadTournament(bot.db, id)).games };
}

describe("a board that has not arrived", () => {
  it.each([
    ["the opponent's", "F", "Two"],
    ["the mover's own, after an extra move", "B", "One"],
  ])("stops its player's clock: %s", async (_name, move, loser) => {
    const { board, one } = await running();
    refuse(/callback$|^PATCH/);
    await press(one, board, move);
    await bot.pass(20 * SECOND);
    await bot.pass(HOUR);
    mend();
    await bot.pass(MINUTE);
    expect(await secondsLeft(board)).toBe(30);
    await expectLossAfter(board, 30);
    expect(board.content).toContain(`**${loser}** ran out`);
  });

  it("costs nothing when it is merely slow, and then shows the true deadline", async () => {
    const { board, one } = await running();
    bot.standIn.injectFault = ({ path }) => {
      if (path.endsWith("/callback")) bot.time += 2 * SECOND;
    };
    await one.click(board, "F");
    mend();
    await bot.settle();
    expect(await secondsLeft(board)).toBe(30);
  });

  it("is replaced by one that its player asks for, which starts the clock", async () => {
    const { board, one, two } = await running("30+0", { restriction: "user-install" });
    await bot.pass(20 * MINUTE);
    await one.type("/kalah move f");
    await bot.pass(5 * HOUR);
    const away = two.in(bot.server().channel);
    expect(await secondsLeft(await away.click(await away.type("/kalah games"), "1"))).toBe(1800);
    await bot.pass(30 * MINUTE);
    expect(await bot.record(board)).toMatchObject({ endReason: "time", outcome: "first" });
  });

  it("ends the game with no result after a day", async () => {
    const { board, one, two } = await running("30+0", { restriction: "user-install" });
    await bot.pass(20 * MINUTE);
    await one.type("/kalah move f");
    await bot.pass(DAY);
    expect((await bot.record(board)).endedAt).toBeNull();
    await bot.pass(HOUR);
    expect(await bot.record(board)).toMatchObject({ outcome: null, ratingChanges: [] });
    expect((await two.click(board, "B")).content).toContain("could not be shown for over a day");
  });

  it("is not given up because the bot was down for days", async () => {
    const { board, one } = await running();
    await one.type("/kalah move f");
    await bot.restart(3 * DAY);
    await bot.settle();
    await sitOutRecess(board, 15);
    expect([board.content, await secondsLeft(board)]).toEqual([
      expect.stringContaining("**Two**'s turn"),
      30,
    ]);
  });

  it("forfeits nobody in a tournament, and is posted once the bot may", async () => {
    await bot.pass(3 * DAY);
    const { one, two, channel } = bot.server();
    const post = await one.type("/kalah tournament clock:1+0 start:10m");
    const id = gameIdOf(post);
    for (const player of [one, two]) await player.click(post, "Join");
    // The permission goes just after the start's own check of it.
    bot.standIn.injectFault = ({ method }) => {
      if (method === "POST") channel.restriction = "no-access";
    };
    for (const wait of [10 * MINUTE, 10 * MINUTE, HOUR]) await bot.pass(wait);
    expect((await loadTournament(bot.db, id)).games).toMatchObject([{ endReason: null }]);
    bot.standIn.injectFault = () => undefined;
    channel.restriction = undefined;
    await bot.pass(MINUTE);
    const board = bot.boards(channel).at(-1);
    expect([houses(board).length, await secondsLeft(board)]).toEqual([6, 180]);
  });

  it.each([0, 1])(
    "is not started by player %i from another channel, if it is a first board",
    async (poster) => {
      const { players, guildId, load } = await refusedTournament(2, "1+0");
      const [{ firstId }] = await load();
      const asker = players.find(({ id }) => (id === firstId) === (poster === 0));
      const away = asker.in(bot.world.addChannel("elsewhere", guildId));
      const board = await away.click(await away.type("/kalah games"), "1");
      expect(board.onlyFor).toBe(away.id);
      if (poster === 0) await away.click(board, "A");
      await bot.pass(HOUR);
      expect(await load()).toMatchObject([{ endReason: null }]);
    },
  );

  it("is not replaced by one that the opponent posts in another channel", async () => {
    const { board, one, guildId } = await running("30+0", { restriction: "user-install" });
    await bot.pass(20 * MINUTE);
    await one.type("/kalah move f");
    const away = one.in(bot.world.addChannel("elsewhere", guildId));
    await away.click(await away.type("/kalah games"), "1");
    await bot.pass(HOUR);
    expect((await bot.record(board)).endedAt).toBeNull();
  });

  it("is tried again after its alert is refused too", async () => {
    const { channel } = await refusedTournament(2, "1d");
    for (const wait of [10 * MINUTE, 10 * MINUTE]) await bot.pass(wait);
    channel.denied = [];
    await bot.pass(10 * MINUTE);
    expect(houses(bot.boards(channel).at(-1))).toHaveLength(6);
  });

  it("is given up after a day, although each try moves the deadline on", async () => {
    const { load } = await refusedTournament(2, "180+0");
    for (let hours = 0; hours < 26; hours += 2) await bot.pass(2 * HOUR);
    expect(await load()).toMatchObject([{ endReason: null }]);
    await bot.pass(2 * HOUR);
    expect(await load()).toMatchObject([{ endReason: "undelivered", outcome: null }]);
  });

  it("costs a refusal a minute, however many boards the channel is owed", async () => {
    const { channel } = await refusedTournament(16, "5+0");
    const before = bot.requests.length;
    await live(50);
    const here = bot.requests.slice(before).filter(({ path }) => path.includes(channel.id));
    expect(here.filter(({ refused }) => refused)).toEqual([]);
    channel.denied = [];
    await bot.pass(5 * MINUTE);
    expect(bot.posted(channel).filter((message) => houses(message).length > 0)).toHaveLength(8);
  });

  it("goes to the channel when a thread would take minutes", async () => {
    const table = bot.server();
    await table.manager.click(await table.manager.type("/kalah settings"), "Give each game a thread");
    refuse(/threads$/, new ApiError(429, 0, "You are being rate limited.", 219));
    const board = await bot.game(table, "clock:3+0");
    await bot.settle();
    expect([houses(board).length, await secondsLeft(board)]).toEqual([6, 180]);
  });
});
