import { REST } from "discord.js";
import { describe, expect, it } from "vitest";
import { MINUTE, SECOND } from "../../../../src/club/club.js";
import { Channels } from "../../../../src/discord/delivery/channels.js";
import { button } from "../../../../src/discord/ui/message.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { keptOf } from "../../../support/delivery.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { opened } from "./watched.js";

const bot = useBot();

async function repost({ organiser }) {
  const copy = await organiser.click(await organiser.type("/kalah games"), "🏆 Cup");
  await bot.settle();
  return copy;
}
const editsOf = ({ id }) =>
  bot.requests.filter(({ method, path }) => method === "PATCH" && path.endsWith(id));
const recorded = async ({ id }) => (await keptOf(bot, `tournament:${id}`)).length;

describe("the copies of a tournament's message", () => {
  it("all follow a click on any of them, to the end", async () => {
    const event = await opened(bot, "A", "name:Cup clock:5+0");
    const { message, add, wait, load } = event;
    const second = await repost(event);
    await add("B").click(second, "Join");
    await bot.settle();
    expect(message.content).toContain("2 players have joined");
    const late = add("C");
    expect(await late.click(message, "Join")).toMatchObject(privateTo(late, /You're in/));
    await wait();
    expect(second.content).toContain("3 players have joined");
    expect((await load()).messageId).toBe(second.id);
    await event.start();
    await event.playOn();
    expect(message.content).toContain("**A** wins");
    expect([message.content, labels(message)]).toEqual([second.content, ["Standings", "Pairings", "Rules"]]);
  });

  it("are three at most, and an older one points to the current one", async () => {
    const event = await opened(bot, "A", "name:Cup");
    const copies = [await repost(event), await repost(event), await repost(event)];
    expect(event.message.content).toMatch(new RegExp(`has moved.*${copies[2].id}$`));
    expect(labels(event.message)).toEqual(["Standings"]);
    const latest = await repost(event);
    expect((await event.onlooker.click(event.message, "Standings")).content).toContain(latest.id);
    expect(await recorded(event)).toBe(3);
    expect(labels(copies[1])).toContain("Join");
  });

  it("include both of two that are posted at once", async () => {
    const event = await opened(bot, "A", "name:Cup");
    const copies = await Promise.all([repost(event), repost(event)]);
    await event.add("B").click(event.message, "Join");
    await event.wait();
    for (const copy of [event.message, ...copies]) expect(copy.content).toContain("2 players have joined");
  });

  it("never take in a notice that has some of the same buttons", async () => {
    const event = await opened(bot, "A", "name:Cup");
    const { id, channel, add, wait, load } = event;
    const channels = new Channels(new REST({ api: bot.standIn.apiUrl }).setToken(bot.standIn.token));
    const rows = [["join", "withdraw"].map((action) => button(`${action}:${id}`, action))];
    const notice = bot.world.message(await channels.send(channel.id, { content: "Old", rows }, "notice"));
    await add("B").click(notice, "join");
    await wait();
    expect(event.message.content).toContain("2 players have joined");
    expect([notice.content, (await load()).messageId]).toEqual(["Old", event.message.id]);
  });

  it("forget a deleted copy, and replace a deleted live message", async () => {
    const event = await opened(bot, "A", "name:Cup");
    const [kept, live] = [await repost(event), await repost(event)];
    for (const { id } of [event.message, live]) bot.world.remove(id);
    await bot.pass(20 * MINUTE);
    await event.add("B").click(kept, "Join");
    await event.wait();
    const posted = bot.posted(event.channel);
    expect(posted.map(({ content }) => content.includes("2 players have joined"))).toEqual([true, true]);
    expect(await recorded(event)).toBe(2);
  });

  it("carry on in an archived thread", async () => {
    const channel = ({ guildId, channel: parent }) =>
      bot.world.addChannel("cup", guildId, { parentId: parent.id });
    const event = await opened(bot, "AB", "name:Cup clock:5+0", { channel });
    await bot.pass(20 * MINUTE);
    event.channel.restriction = "archived";
    await event.start();
    const copies = bot.posted(event.channel).filter(({ content }) => content.includes("🏆 Cup"));
    expect(copies.map(({ content }) => content.includes("Round 1 of 1"))).not.toContain(false);
  });

  it("do not wait for one that fails, which catches up later", async () => {
    const event = await opened(bot, "AB", "name:Cup clock:5+0");
    const others = [await repost(event), await repost(event)];
    // Until its token has expired, an edit needs no permission.
    await bot.pass(20 * MINUTE);
    const refuse = new ApiError(403, 50013, "Missing Permissions");
    bot.standIn.injectFault = ({ path }) => (path.endsWith(event.message.id) ? { refuse } : undefined);
    await event.start();
    await event.playOn();
    for (const copy of [...others, bot.posted(event.channel).at(-1)])
      expect(copy.content).toContain("**A** wins");
    expect(labels(event.message)).toContain("Join");
    bot.standIn.injectFault = () => undefined;
    await event.wait(MINUTE);
    expect(event.message.content).toContain("**A** wins");
  });

  it("are edited at a bounded rate in a busy arena", async () => {
    const event = await opened(bot, "", "name:Cup format:arena clock:3+0");
    const live = await repost(event);
    await bot.pass(20 * MINUTE);
    await event.start();
    await event.wait(MINUTE);
    const player = event.add("A");
    bot.requests.length = 0;
    for (let second = 0; second < 60; second++) {
      await player.click(live, second % 2 === 0 ? "Join" : "Pause");
      await bot.pass(SECOND);
    }
    expect(editsOf(live).length).toBeGreaterThan(5);
    expect(editsOf(live).length).toBeLessThanOrEqual(12);
    expect(editsOf(event.message).length).toBeLessThanOrEqual(3);
    await event.wait();
    await event.wait(20 * SECOND);
    expect(event.message.content).toContain("**A** 0 ⏸️");
  });
});
