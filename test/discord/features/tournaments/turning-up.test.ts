import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { started } from "./started.js";

const bot = useBot();

describe("the no-show limit", () => {
  it.each([
    ["clock:90+30", 3 * MINUTE],
    ["clock:1+0", 3 * MINUTE],
    ["clock:6h", 6 * HOUR],
    ["clock:7d", DAY],
    ["format:arena", MINUTE],
    ["format:league clock:2d", 2 * DAY],
  ])("is the same for both players with %s", async (options, limit) => {
    const { boards, load } = await started(bot, "AB", options);
    const [{ one, two, board }] = await boards();
    const secondsLeft = async () => Math.round(((await bot.record(board)).deadline - bot.time) / SECOND);
    // The board has been up for a few seconds.
    expect(limit / SECOND - (await secondsLeft())).toBeOneOf([0, 5, 10]);
    await one.click(board, "A");
    expect(await secondsLeft()).toBe(limit / SECOND);
    await bot.pass(limit);
    expect((await load()).games[0]).toMatchObject({ endReason: "forfeit", noShowId: two.id });
  });

  it("comes with an alert for the second player, who was told of the board before it was their turn", async () => {
    const { boards, channel } = await started(bot, "AB", "clock:5+0");
    const [{ one, two, board }] = await boards();
    await bot.pass(2 * MINUTE);
    expect(bot.posted(channel).at(-1).content).toContain("has begun");
    await one.click(board, "A");
    await bot.pass(MINUTE);
    expect(bot.posted(channel).at(-1).notified).toEqual([two.id]);
  });

  it("ends with a first sowing, so an extra move has the clock", async () => {
    const [{ one, board }] = await (await started(bot, "AB", "clock:30+0")).boards();
    await one.click(board, "C");
    await bot.pass(29 * MINUTE);
    expect(await bot.record(board)).toMatchObject({ endReason: null, moves: "C" });
  });

  it("does not run for a board that cannot be posted for 12 seconds, or for an hour", async () => {
    const { channel, playRound, wait, load, boards } = await started(bot, "ABCD", "clock:1+0");
    for (const lostFor of [12 * SECOND, HOUR]) {
      await playRound("ABCD");
      await bot.pass(55 * SECOND);
      channel.denied = ["SendMessages"];
      for (const ms of [5 * SECOND, lostFor]) await bot.pass(ms);
      channel.denied = [];
      while ((await load()).games.some(({ messageId }) => !messageId)) await wait(30 * SECOND);
      expect(await boards()).toHaveLength(2);
    }
    expect((await load()).games.filter(({ noShowId }) => noShowId)).toEqual([]);
  });
});

describe("a Swiss", () => {
  const seatedIn = async ({ boards }) =>
    (await boards())
      .flatMap(({ one, two }) => [one, two].map(({ user }) => user.name))
      .sort()
      .join("");

  it("has a break between rounds, takes a latecomer until halfway, and lets players sit out and come back", async () => {
    const event = await started(bot, "ABCDEF", "rounds:4 clock:5+0");
    const { add, press, playRound, wait, players, rows } = event;
    add("G");
    await press("G", "join");
    await press("A", "pause");
    await playRound("ABCDEF");
    await wait(30 * SECOND);
    expect(await seatedIn(event)).toBe("");
    await wait(30 * SECOND);
    expect(await seatedIn(event)).toBe("BCDEFG");
    await press("A", "join");
    await press("B", "withdraw-sure");
    await playRound("BCDEFG");
    await wait(MINUTE);
    expect(await seatedIn(event)).toBe("ACDEFG");
    add("H");
    expect(await press("H", "join")).toMatchObject(privateTo(players.H, /started|late|closed/));
    expect((await rows()).find(([name]) => name === "G")[2]).toBe(0.5);
  });

  it("lets a no-show come back from the message that tells them", async () => {
    const event = await started(bot, "ABCD", "clock:90+30");
    await event.playRound("ABC");
    await event.wait(3 * MINUTE);
    await event.players.D.click(
      bot.posted(event.channel).findLast(({ content }) => content.includes("You missed a game")),
      "Come back",
    );
    await event.wait(MINUTE);
    expect(await seatedIn(event)).toBe("ABCD");
  });
});
