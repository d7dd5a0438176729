import { describe, expect, it } from "vitest";
import { DAY, HOUR } from "../../../../src/club/club.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";

const bot = useBot();
const CHANNELS = "Allow games only in…";
const refusals = () => bot.requests.filter(({ refused }) => refused);
const lacks = (channel, names) => new RegExp(`In <#${channel.id}> I lack: \\*\\*${names}\\*\\*`);
const boardsIn = (channel) => bot.posted(channel).filter((message) => houses(message).length > 0);

async function joinedTournament({ one, two }, options = "") {
  const message = await one.type(`/kalah tournament ${options}`);
  for (const player of [one, two]) await player.click(message, "Join");
  return message;
}

describe("a tournament", () => {
  it.each([
    [{ denied: ["ViewChannel"] }, "View Channel"],
    [{ denied: ["ViewChannel", "SendMessages"] }, "View Channel, Send Messages"],
    [{ kind: "voice", denied: ["Connect"] }, "Connect"],
  ])("is neither made nor started in a channel with %j", async (traits, names) => {
    const table = bot.server();
    const { one, two, channel } = table;
    const message = await joinedTournament(table);
    Object.assign(channel, traits);
    for (const reply of [await one.type("/kalah tournament"), await one.click(message, "Start")])
      expect(reply).toMatchObject(privateTo(one, lacks(channel, names)));
    expect(await two.click(message, "Start")).toMatchObject(privateTo(two, /Only the host/));
    bot.world.guilds.get(table.guildId).botRole = ["Administrator"];
    await one.click(message, "Start");
    await bot.settle();
    expect([boardsIn(channel).length, refusals()]).toEqual([1, []]);
  });

  it("in a thread needs the parent's permission for threads, and the thread unlocked", async () => {
    const { one, channel, guildId } = bot.server();
    const thread = bot.world.addChannel("thread", guildId, { parentId: channel.id });
    const create = () => one.in(thread).type("/kalah tournament");
    channel.denied = ["SendMessagesInThreads"];
    expect(await create()).toMatchObject(privateTo(one, lacks(channel, "Send Messages in Threads")));
    channel.denied = ["SendMessages"];
    expect((await create()).onlyFor).toBeNull();
    thread.restriction = "locked";
    expect(await create()).toMatchObject(privateTo(one, /thread is locked/));
  });

  it("does not start into threads that it could not post in", async () => {
    const table = bot.server();
    await table.manager.click(await table.manager.type("/kalah settings"), "Give each game a thread");
    const message = await joinedTournament(table);
    table.channel.denied = ["SendMessagesInThreads"];
    expect((await table.one.click(message, "Start")).content).toMatch(
      lacks(table.channel, "Send Messages in Threads"),
    );
  });

  it("waits for Start if its time comes while its boards cannot be posted", async () => {
    const table = bot.server();
    const { one, manager, channel } = table;
    const message = await joinedTournament(table, "start:30m");
    const panel = async () => (await manager.type("/kalah settings")).content;
    channel.denied = ["SendMessages"];
    await bot.pass(HOUR);
    expect(message.content).toContain("Starts when the host presses Start");
    expect(await panel()).toMatch(/did not start on time.*\*\*Send Messages\*\*/);
    channel.denied = [];
    expect(await panel()).toMatch(/did not start on time.*press Start\.\n/);
    await one.click(message, "Start");
    await bot.settle();
    expect(boardsIn(channel)).toHaveLength(1);
    expect(await panel()).not.toContain("⚠️");
  });
});

describe("a picked channel", () => {
  it("is allowed for games with a warning that names what each one lacks", async () => {
    const { manager, one, channel, guildId } = bot.server();
    const add = (traits) => bot.world.addChannel("other", guildId, traits);
    const voice = add({ kind: "voice", denied: ["Connect"] });
    const forum = add({ kind: "forum", denied: ["SendMessages", "SendMessagesInThreads"] });
    const ids = [channel.id, voice.id, forum.id];
    const { content } = await manager.click(await manager.type("/kalah settings"), CHANNELS, ids);
    expect(content.match(/^⚠️.*/gm)).toEqual([
      expect.stringMatching(lacks(voice, "Connect")),
      expect.stringMatching(lacks(forum, "Send Messages in Threads")),
    ]);
    expect((await one.in(voice).type("/kalah challenge")).onlyFor).toBeNull();
  });
});

describe("a server with the commands and no bot user", () => {
  function botless() {
    const table = bot.server();
    bot.world.guilds.get(table.guildId).withoutBot = true;
    return table;
  }

  it("plays by buttons, says that there are no alerts, and sends nothing that is refused", async () => {
    const table = botless();
    const board = await bot.play(table, await bot.game(table), "Aa");
    expect(board.content).toContain("I can't ping you here");
    await bot.pass(2 * DAY);
    expect(refusals().filter(({ path }) => path.includes(table.channel.id))).toEqual([]);
  });

  it("is given the invite link by whatever needs the bot", async () => {
    const { one, manager } = botless();
    const link = new RegExp(`added to this server.*client_id=${bot.world.bot.id}&scope=bot`);
    expect(await one.type("/kalah tournament")).toMatchObject(privateTo(one, link));
    const panel = await manager.type("/kalah settings");
    expect(panel.content).toMatch(link);
    await manager.click(panel, "Run Kalah here");
    expect(await manager.click(panel, "Start")).toMatchObject(privateTo(manager, link));
  });
});
