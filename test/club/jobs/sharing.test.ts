import { describe, expect, it, vi } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../src/club/club.js";
import { joinTournament } from "../../../src/club/tournaments/entries.js";
import { gameIdOf, useBot } from "../../support/harness.js";
import { houses } from "../../support/player.js";

const bot = useBot();

describe("a lone process", () => {
  const isResting = () => bot.bot.scheduler.isResting();

  it("rests until something is due or somebody clicks, but not while a clock runs", async () => {
    const table = bot.server();
    await bot.settle();
    expect(isResting()).toBe(true);
    const challenge = await table.one.type(`/kalah challenge opponent:${table.two.id} clock:5+0`);
    expect(isResting()).toBe(false);
    await bot.settle();
    bot.time += 10 * MINUTE - SECOND;
    expect([isResting(), bot.bot.scheduler.isDatabaseUp()]).toEqual([true, true]);
    bot.time += SECOND;
    expect(isResting()).toBe(false);
    await bot.settle();
    expect([challenge.content, isResting()]).toEqual([expect.stringContaining("expired"), true]);

    bot.time += HOUR;
    const board = await bot.play(table, await bot.game(table, "clock:5+0"), "Aa");
    await bot.settle();
    expect(isResting()).toBe(false);
    await bot.pass(5 * MINUTE);
    expect([board.content, isResting()]).toEqual([expect.stringContaining("ran out of time"), true]);
  });

  it("makes no query while it rests, and wakes for the computer's move", async () => {
    await bot.settle();
    const round = vi.spyOn(bot.bot.scheduler, "round");
    const asked = vi.spyOn(bot.bot.scheduler, "isResting");
    bot.bot.scheduler.start();
    await expect.poll(() => asked.mock.calls.length).toBeGreaterThan(2);
    expect(round).not.toHaveBeenCalled();
    const board = await bot.server().one.type("/kalah play level:1 first:opponent");
    bot.time += SECOND;
    await expect.poll(async () => (await bot.record(board)).moves).not.toBe("");
    await bot.restart(2 * DAY);
  });
});

it("a channel that takes no posts holds up no other server's board", async () => {
  const { channel } = bot.server();
  const entrants = Array.from({ length: 48 }, (_, index) => bot.player(`P${index}`, channel));
  for (const organiser of entrants.slice(0, 3)) {
    const post = await organiser.type("/kalah tournament");
    for (const { person } of entrants) await joinTournament(bot.club, gameIdOf(post), person);
    await organiser.click(post, "Start");
  }
  const gate = {};
  const opened = new Promise((open) => Object.assign(gate, { open }));
  const { post } = bot.bot.client.rest;
  const sending = vi.spyOn(bot.bot.client.rest, "post").mockImplementation(async function (route, ...rest) {
    if (route.includes(channel.id)) await opened;
    return post.call(this, route, ...rest);
  });
  bot.time += MINUTE;
  await bot.bot.scheduler.round();

  const other = bot.server();
  const board = await bot.game(other);
  await other.one.type("/kalah move a");
  await expect.poll(() => bot.bot.scheduler.round().then(() => board.content)).toContain("**Two**'s turn");
  gate.open();
  sending.mockRestore();
  await bot.bot.scheduler.idle();
  await bot.settle();
  expect(bot.posted(channel).filter((message) => houses(message).length > 0)).toHaveLength(72);
});
