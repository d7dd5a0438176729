import { afterEach, describe, expect, it } from "vitest";
import { HOUR, MINUTE } from "../../../../src/club/club.js";
import { leaveDeletedChannel } from "../../../../src/club/servers/deleted-channels.js";
import { withdraw } from "../../../../src/club/tournaments/entries.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import { setWeekly } from "../../../../src/club/tournaments/weekly.js";
import { tournaments } from "../../../../src/db/schema.js";
import { gameIdOf, useBot } from "../../../support/harness.js";

const bot = useBot();
afterEach(() => bot.db.update(tournaments).set({ state: "cancelled", dueAt: null, weekly: false }));

async function inThread(options) {
  const { guildId, channel, one, two } = bot.server();
  const thread = bot.world.addChannel("cup", guildId, { parentId: channel.id });
  const message = await one.in(thread).type(`/kalah tournament clock:5+3 ${options}`);
  for (const player of [one, two]) await player.in(thread).click(message, "Join");
  await bot.settle();
  const id = gameIdOf(message);
  await setWeekly(bot.club, id, { id: one.id, managesServerId: null }, true);
  const remove = (parentId) => {
    bot.world.removeChannel(thread.id);
    return leaveDeletedChannel(bot.club, { serverId: guildId, id: thread.id, parentId });
  };
  return { channel, thread, one, message, remove, load: (which = id) => loadTournament(bot.db, which) };
}

describe("a tournament whose thread is deleted", () => {
  it("is posted once in the channel, and can be called off there, where its series goes on", async () => {
    const { channel, one, remove, load } = await inThread("start:2h");
    for (let times = 0; times < 2; times++) await remove(channel.id).then(() => bot.settle());
    const [card, ...more] = bot.posted(channel);
    expect([card.id, more]).toEqual([(await load()).messageId, []]);
    await one.click(await one.click(await one.click(card, "Manage"), "Call off"), "Only this one");
    await bot.settle();
    expect((await load((await load()).nextId)).channelId).toBe(channel.id);
  });

  it("takes its running game along", async () => {
    const { channel, thread, one, message, remove, load } = await inThread("");
    await one.in(thread).click(message, "Start");
    await bot.pass(MINUTE);
    await remove(channel.id);
    await bot.settle();
    const { messageId, games } = await load();
    expect(bot.posted(channel).map(({ id }) => id)).toEqual(
      expect.arrayContaining([messageId, games[0].messageId]),
    );
  });

  it("finds an unreported deletion by its own message, and sends its refused reminder again", async () => {
    const { channel, thread, one, load } = await inThread("start:1h");
    bot.world.removeChannel(thread.id);
    await bot.pass(50 * MINUTE);
    await withdraw(bot.club, (await load()).id, one.id);
    await bot.pass(MINUTE);
    expect((await load()).channelId).toBe(channel.id);
    expect(bot.posted(channel).filter(({ content }) => content.includes("<@"))).toHaveLength(1);
  });

  it("is called off, with its series, if it has nowhere to go", async () => {
    const { remove, load } = await inThread("start:2h");
    await remove(null);
    await bot.pass(HOUR);
    expect(await load()).toMatchObject({ state: "cancelled", cancelReason: "channel-deleted", nextId: null });
  });

  it("finds an unreported deletion before a timed start, and starts in the channel", async () => {
    const { channel, thread, load } = await inThread("start:1h");
    bot.world.removeChannel(thread.id);
    await bot.pass(HOUR);
    expect(await load()).toMatchObject({ state: "running", channelId: channel.id });
  });
});
