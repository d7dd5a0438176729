import { describe, expect, it } from "vitest";
import { HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { withdraw } from "../../../../src/club/tournaments/entries.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import { setWeekly } from "../../../../src/club/tournaments/weekly.js";
import { useBot } from "../../../support/harness.js";
import { gameOf, openEvent, startEvent } from "../games/events.js";
import { leave } from "./support.js";

const bot = useBot();
const ONE_ROUND = "format:swiss rounds:1 clock:5+3";

function club() {
  const table = bot.server();
  return { ...table, me: bot.player("Zebedee", table.channel) };
}

async function beat(winner, loser) {
  const game = await gameOf(bot, [winner, loser]);
  await bot.resign(loser, await bot.play(game, game.board, "Aa"));
  await bot.pass(5 * SECOND);
}

/** All but boards and their pings, which stay as they were posted. */
const naming = (channel, me) =>
  bot
    .posted(channel)
    .map(({ content }) => content)
    .filter(
      (content) =>
        !/Tournament round|game has begun/.test(content) &&
        new RegExp(`Zebedee|${me.id}|<@deleted`).test(content),
    );

describe("after a deletion", () => {
  it("a running tournament does not name somebody who had withdrawn", async () => {
    const { me, one, two, three } = club();
    const { id, message } = await startEvent(bot, three, [one, two, me], "format:swiss clock:1d");
    await withdraw(bot.club, id, me.id);
    await bot.pass(MINUTE);
    expect(message.content).toContain("Zebedee");
    await leave(me);
    await bot.settle();
    expect(message.content).toContain("Deleted player");
    expect(message.content).not.toContain("Zebedee");
  });

  it("finished tournaments and their podiums lose the name, one after the other", async () => {
    const { me, one, three, channel } = club();
    const messages = [];
    for (let event = 0; event < 2; event++) {
      messages.push((await startEvent(bot, three, [me, one], ONE_ROUND)).message);
      await beat(me, one);
    }
    await bot.pass(HOUR);
    expect(naming(channel, me)).toHaveLength(4);
    const count = bot.posted(channel).length;
    await leave(me);
    await bot.settle();
    expect(messages.map(({ content }) => content.includes("Zebedee"))).toEqual([true, false]);
    for (let step = 0; step < 2; step++) await bot.pass(MINUTE);
    expect(naming(channel, me)).toEqual([]);
    expect(bot.posted(channel)).toHaveLength(count);
  });

  it("a finished tournament's message that was deleted is not posted again", async () => {
    const { me, one, three, channel } = club();
    await startEvent(bot, three, [me, one], ONE_ROUND);
    await beat(me, one);
    await bot.pass(HOUR);
    for (const { id } of bot.posted(channel)) bot.world.messages.delete(id);
    await leave(me);
    for (let step = 0; step < 2; step++) await bot.pass(MINUTE);
    expect(bot.posted(channel)).toEqual([]);
  });

  it("a roll call does not wait for them", async () => {
    const { me, one, two, three } = club();
    const { id, message } = await startEvent(bot, three, [one, two, me], ONE_ROUND);
    await beat(one, two);
    expect((await loadTournament(bot.db, id)).rollCallEndsAt).not.toBeNull();
    await leave(me);
    await bot.pass(5 * SECOND);
    expect((await loadTournament(bot.db, id)).state).toBe("finished");
    expect(message.content).not.toMatch(new RegExp(`Zebedee|${me.id}|<@deleted`));
  });

  it("a winner who leaves during another's roll call keeps the place", async () => {
    const { me, one, two, three, channel } = club();
    const { id } = await startEvent(bot, three, [me, one, two], ONE_ROUND);
    await beat(me, one);
    await leave(me);
    for (let step = 0; step < 2; step++) await bot.pass(4 * MINUTE);
    const { state, table } = await loadTournament(bot.db, id);
    expect([state, table[0]]).toMatchObject(["finished", { rank: 1, name: null }]);
    expect(naming(channel, me)).toEqual([]);
  });

  it("their own tournament starts on time, is played to its end, and repeats", async () => {
    const { me, one, two, channel } = club();
    const { id } = await openEvent(bot, me, [me, one, two], `${ONE_ROUND} start:30m name:Cup`);
    await setWeekly(bot.club, id, { id: me.id, managesServerId: null }, true);
    await leave(me);
    await bot.pass(30 * MINUTE);
    await bot.pass(5 * SECOND);
    await beat(one, two);
    const { state, table, nextId, organiserId } = await loadTournament(bot.db, id);
    expect([state, table.map(({ name }) => name)]).toEqual(["finished", ["One", "Two"]]);
    expect(await loadTournament(bot.db, nextId)).toMatchObject({ state: "open", name: "Cup", organiserId });
    expect(naming(channel, me)).toEqual([]);
  });
});
