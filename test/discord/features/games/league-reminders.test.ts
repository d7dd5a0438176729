import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { leagueReminder } from "../../../../src/club/games/alerts.js";
import { runningGames, waitsFor } from "../../../../src/club/games/record.js";
import { queueNotices } from "../../../../src/club/notifications/outbox.js";
import { notices, players } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { useBot } from "../../../support/harness.js";
import { gameOf, moveEverywhere, startEvent } from "./events.js";

const bot = useBot();

const REMINDER = "your league games";
const pingsIn = (channel, player) =>
  bot
    .posted(channel)
    .filter(({ notified, content }) => notified.includes(player.id) && /game|<t:/.test(content));
const remindersIn = (channel, player) =>
  pingsIn(channel, player).filter(({ content }) => content.includes(REMINDER));
const prefer = (player, alerts) => bot.db.update(players).set({ alerts }).where(eq(players.id, player.id));

async function pair(clock = "1d") {
  const { one, two, three, channel } = bot.server();
  await startEvent(bot, three, [one, two], `format:league clock:${clock} seeds:4`);
  return { ...(await gameOf(bot, [one, two])), channel };
}

/** One person in a league of five, and in another server's league of three. */
async function twoLeagues() {
  const [here, there] = [bot.server(), bot.server()];
  const me = here.one;
  const others = ["Ann", "Bob", "Cat", "Dan"].map((name) => bot.player(name, here.channel));
  const strangers = ["Xia", "Yan"].map((name) => bot.player(name, there.channel));
  await startEvent(bot, here.three, [me, ...others], "format:league clock:1d");
  await bot.pass(10 * MINUTE);
  await startEvent(bot, there.three, [me, ...strangers], "format:league clock:1d");
  return { me, here, there, opponents: [...others, ...strangers] };
}

describe("a league's reminder", () => {
  it("announces new games together, and only counts those of another server", async () => {
    const { me, here, there } = await twoLeagues();
    const records = await runningGames(bot.db, me.id);
    for (const { messageId } of records) expect(bot.world.message(messageId).notified).toEqual([]);
    await bot.pass(55 * MINUTE);
    await bot.pass(HOUR);
    expect(remindersIn(there.channel, me)).toEqual([]);
    const [reminder, ...more] = remindersIn(here.channel, me);
    expect(more).toEqual([]);
    const linked = reminder.content.match(/\d+$/gm);
    expect(linked).toEqual(
      records.filter(({ serverId }) => serverId === here.guildId).map(({ messageId }) => messageId),
    );
    expect(reminder.content).toContain(
      `New game · Start or lose <t:${Math.floor(records[0].deadline / 1000)}:R>`,
    );
    expect(reminder.content).toContain("- 2 more in `/kalah games` · Start or lose <t:");
    expect(reminder.content).not.toMatch(/Xia|Yan/);
  });

  it("names them all in a direct message", async () => {
    const { me, here } = await twoLeagues();
    await prefer(me, "dm");
    await bot.pass(2 * HOUR);
    const [{ dmChannelId }] = await bot.db.select().from(players).where(eq(players.id, me.id));
    const sent = remindersIn({ id: dmChannelId }, me);
    expect(sent.map(({ content }) => /Xia|Yan/.test(content))).toEqual([true]);
    expect(remindersIn(here.channel, me)).toEqual([]);
  });

  it("is one notice, however many games ask for it at once", async () => {
    const { me } = await twoLeagues();
    const waiting = (await runningGames(bot.db, me.id)).filter((record) => waitsFor(record, me.id));
    await bot.db.delete(notices).where(eq(notices.playerId, me.id));
    await Promise.all(
      waiting.map((record) => queueNotices(bot.db, [leagueReminder(me.id, record)], bot.time)),
    );
    expect(waiting.length).toBeGreaterThan(1);
    expect(await bot.db.$count(notices, eq(notices.playerId, me.id))).toBe(1);
  });

  it("comes at most once in any 24 hours, and in time for somebody who moves only when reminded", async () => {
    const { me, here, there, opponents } = await twoLeagues();
    const all = () => [here, there].flatMap(({ channel }) => pingsIn(channel, me));
    const [before, times] = [all().length, []];
    for (let hour = 0; hour < 4 * 24; hour += 2) {
      await bot.pass(2 * HOUR);
      for (const opponent of opponents) await moveEverywhere(bot, opponent);
      if (all().length === before + times.length) continue;
      times.push(bot.time);
      await moveEverywhere(bot, me);
    }
    expect(all()).toHaveLength(before + times.length);
    expect(times.slice(1).map((time, index) => time - times[index])).toEqual([DAY, DAY, DAY]);
    expect(await runningGames(bot.db, me.id)).toHaveLength(6);
  });

  it("leaves 12 hours for a turn that began just after the last one, and no more", async () => {
    const { one, two, channel } = await pair();
    await bot.pass(HOUR);
    await moveEverywhere(bot, one);
    await bot.pass(10 * MINUTE);
    await moveEverywhere(bot, two);
    await bot.pass(DAY - 10 * MINUTE);
    const [{ deadline }] = await runningGames(bot.db, one.id);
    expect(deadline - bot.time).toBe(12 * HOUR);
    expect(remindersIn(channel, one).at(-1).content).toContain(`<t:${Math.floor(deadline / 1000)}:R>`);
    await bot.pass(12 * HOUR);
    expect(await runningGames(bot.db, one.id)).toEqual([]);
  });

  it("spares prompt players, and tells of a draw offer only with a turn that has waited", async () => {
    const { board, channel, ...table } = await pair();
    const { one, two } = table;
    const before = bot.posted(channel).length;
    await bot.play(table, board, "Aa");
    await bot.pass(11 * HOUR);
    await two.more(board, "Offer draw");
    await bot.pass(59 * MINUTE);
    expect(bot.posted(channel)).toHaveLength(before);
    await bot.pass(2 * MINUTE);
    expect(remindersIn(channel, one).map(({ content }) => content.split("\n")[1])).toEqual([
      expect.stringMatching(/^- \*\*\w+\*\* · Time's up <t:\d+:R> · 🤝 Offers a draw · https/),
    ]);
    await one.click(board, "Accept draw");
    await bot.pass(MINUTE);
    expect(bot.posted(channel).filter(({ content }) => content.includes("is over:"))).toEqual([]);
  });

  it("comes for a long turn when the game is new, at half time, and on the last day", async () => {
    const { one, channel } = await pair("7d");
    const hours = [];
    for (let hour = 12; hour < 7 * 24; hour += 12) {
      await bot.pass(12 * HOUR);
      if (remindersIn(channel, one).length > hours.length) hours.push(hour);
    }
    expect(hours).toEqual([12, 84, 144]);
  });

  it("is not sent to somebody who wants no alerts", async () => {
    const { one, channel } = await pair();
    await prefer(one, "none");
    for (const ms of [2 * HOUR, 12 * HOUR]) await bot.pass(ms);
    expect(remindersIn(channel, one)).toEqual([]);
  });

  it("is sent once after Discord failed and the bot restarted", async () => {
    const { one, channel } = await pair();
    bot.standIn.injectFault = ({ method, path }) =>
      method === "POST" && path.includes(channel.id)
        ? { refuse: new ApiError(500, 0, "Internal Server Error") }
        : undefined;
    await bot.pass(HOUR);
    expect(bot.logs.filter(({ msg }) => msg === "A notice could not be sent")).toHaveLength(1);
    bot.standIn.injectFault = () => undefined;
    await bot.restart();
    for (let step = 0; step < 3; step++) await bot.pass(2 * MINUTE);
    expect(remindersIn(channel, one)).toHaveLength(1);
  });
});
