import { describe, expect, it } from "vitest";
import { HOUR, MINUTE } from "../../../../src/club/club.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { started } from "./started.js";

const bot = useBot();

describe("who wins", () => {
  /** A rests in the first round. B moves once and withdraws, and C never comes. */
  async function lastPlayerLeft() {
    const event = await started(bot, "ABC", "format:round-robin clock:5+0");
    const [{ one, board }] = await event.boards();
    await one.click(board, "A");
    await event.press(one.user.name, "withdraw-sure");
    await event.wait(3 * MINUTE);
    await event.wait(3 * MINUTE);
    return { ...event, leaver: one.user.name };
  }

  it("is the only player left, who is paid the last walkovers and answers the roll call", async () => {
    const { message, channel, players, leaver, rows, wait } = await lastPlayerLeft();
    const call = bot.posted(channel).at(-1);
    expect(call.notified).toEqual([players.A.id]);
    await players.A.click(call, "I'm here");
    await wait(0);
    expect((await rows()).slice(0, 2)).toEqual([
      ["A", 1, 2],
      [leaver, null, 1],
    ]);
    expect(message.content).toContain("**A** wins");
    expect(bot.posted(channel)).not.toContain(call);
  });

  it("is nobody, if that player is not there either", async () => {
    const { message, rows, wait, load } = await lastPlayerLeft();
    await wait(3 * MINUTE);
    expect([(await load()).state, (await rows()).map(([, rank]) => rank)]).toEqual([
      "finished",
      [null, null, null],
    ]);
    expect(message.content).not.toContain("** wins");
  });

  it("is not decided by a roll call that the bot was down for", async () => {
    const { rows, wait, press, channel } = await lastPlayerLeft();
    const calls = () => bot.posted(channel).filter(({ content }) => content.includes("To keep your free"));
    const [before] = calls();
    await bot.restart(HOUR);
    await wait(MINUTE);
    expect(calls().map(({ id }) => id === before.id)).toEqual([false]);
    await press("A", "here");
    await wait(0);
    expect((await rows())[0]).toEqual(["A", 1, 2]);
  });

  it("is not somebody who lost, and then moved second in the rounds that nobody came to", async () => {
    const { playRound, playOn, rows } = await started(bot, "ABCDEF", "clock:3+2");
    await playRound("ABCDEF");
    await bot.restart(6 * HOUR);
    await playOn("");
    expect((await rows()).map(([name, , points]) => name + points)).toEqual([
      "A1",
      "B1",
      "C1",
      "D0",
      "E0",
      "F0",
    ]);
  });

  it.each([
    [false, [1, 1]],
    [true, [2, 1]],
  ])(
    "is the leader who moves second on a last board without a move only if they were there: %s",
    async (there, points) => {
      const { playRound, playOn, wait, boards, rows } = await started(bot, "ABCD", "rounds:2 clock:5+0");
      await playRound("ABCD");
      await wait(MINUTE);
      const { one, two, board } = (await boards()).find((table) => table.one.user.name < "C");
      await wait(3 * MINUTE);
      expect(board.content).toContain("The free win counts once");
      expect(await one.click(board, "I'm here")).toMatchObject(privateTo(one, /don't need/));
      if (there) expect((await two.click(board, "I'm here")).content).toContain("Got it, you're here!");
      await playOn("");
      const all = await rows();
      expect([two, one].map(({ user }) => all.find(([name]) => name === user.name)[2])).toEqual(points);
    },
  );

  it.each(["AB", "AC", "BC"])("is both of %s, if they draw and the third never comes", async (comers) => {
    const { message, rows, playOn } = await started(bot, "ABC", "format:round-robin clock:5+0");
    await playOn(comers, { draws: true });
    expect((await rows()).slice(0, 2)).toEqual([...comers].map((name) => [name, 1, 1.5]));
    expect(message.content).toContain("share first place");
  });

  it.each([
    ["swiss", "AB"],
    ["swiss", "ABCDE"],
    ["round-robin", "ABC"],
    ["arena length:10m", "ABC"],
  ])("is nobody if nobody moves, in the format %s with %s", async (format, names) => {
    const { message, rows, playOn, load } = await started(bot, names, `format:${format} clock:5+0`);
    await playOn("");
    expect([(await load()).state, (await rows()).filter(([, rank]) => rank !== null)]).toEqual([
      "finished",
      [],
    ]);
    expect(message.content).not.toMatch(/\*\* wins|share first/);
  });
});

describe("a moderator", () => {
  it("takes a barred player out, ends their game and gives the title to the next", async () => {
    const { message, players, press, playRound, playOn, wait, boards, moderate, rows } = await started(
      bot,
      "ABCD",
      "format:round-robin clock:5+0",
    );
    await playRound("ABCD");
    await wait(MINUTE);
    const { board } = (await boards()).find(({ one, two }) => [one, two].includes(players.A));
    await moderate(`mod-bar:${players.A.id}:1`);
    expect(board.content).toMatch(/moderator/i);
    await moderate(`mod-bar:${players.A.id}:0`);
    expect(await press("A", "join")).toMatchObject(privateTo(players.A, /removed/));
    await playOn("ABCD");
    expect(await rows()).toEqual([
      ["B", 1, 3],
      ["C", 2, 2],
      ["D", 3, 1],
      ["A", null, 0],
    ]);
    expect(message.content).toContain("**B** wins");
  });

  it("does not keep a barred player out of an unrated tournament", async () => {
    const { players, playOn, moderate, rows } = await started(bot, "AB", "rated:false clock:5+0");
    await moderate(`mod-bar:${players.A.id}:1`);
    await playOn("AB");
    expect((await rows())[0]).toEqual(["A", 1, 1]);
  });

  it("corrects the announcement and the places by voiding the winner's games", async () => {
    const { channel, players, playOn, moderate, rows } = await started(bot, "ABCDE", "clock:5+0");
    await playOn("ABCDE");
    const podium = bot.posted(channel).at(-1);
    expect(podium.content).toContain("**A** wins");
    await moderate(`mod-void-all-sure:${players.A.id}`);
    expect(podium.content).toContain("🥇 **B** 4");
    expect(podium.content).not.toContain("**A**");
    expect((await rows()).at(-1).slice(0, 2)).toEqual(["A", null]);
  });
});
