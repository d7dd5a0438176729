import { MessageFlags } from "discord.js";
import { describe, expect, it } from "vitest";
import { DAY, MINUTE } from "../../../../src/club/club.js";
import { LOBBY_REST } from "../../../../src/club/lobby/buried.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { FAR_UP } from "../../../../src/sandbox/phone.js";
import { keptOf } from "../../../support/delivery.js";
import { useBot } from "../../../support/harness.js";
import { lobbyHelpers } from "./support.js";

const bot = useBot();
const { lobbiesIn, catchUp, post, heard } = lobbyHelpers(bot);
const idsIn = ({ channel }) => lobbiesIn(channel).map(({ id }) => id);

async function bury({ channel }, ms: number): Promise<void> {
  bot.world.chat(channel.id, FAR_UP);
  await bot.pass(ms);
}

async function buriedLobby(ms: number) {
  const table = bot.server();
  const lobby = await post(table);
  await bury(table, ms);
  return { ...table, lobby };
}

/** Returns the lobby that is posted afterwards. */
async function tap(player, lobby) {
  await player.click(lobby, "Learn");
  await bot.settle();
  return lobbiesIn(player.channel).at(-1);
}

describe("a tap on a lobby", () => {
  it.each([
    ["far up", (table) => bury(table, LOBBY_REST.tap)],
    ["pinned", (_table, lobby) => Object.assign(lobby, { pinned: true })],
  ])("that is %s turns it into a link to a silent new one, whose answer is seen", async (_name, hide) => {
    const table = bot.server();
    const { one, channel } = table;
    const old = await post(table);
    await hide(table, old);
    const first = await one.click(old, "Blitz 5+3");
    await bot.settle();
    const [lobby, ...others] = lobbiesIn(channel);
    expect([one.phone.sees(first), others]).toEqual([false, []]);
    expect(old.content).toMatch(new RegExp(`/${lobby.id}\nIf your tap got no answer`));
    expect(bot.world.visible(channel.id, one.id).slice(-2)).toEqual([lobby, first]);
    const posting = bot.requests.findLast(({ path }) => path === `/channels/${channel.id}/messages`);
    expect(posting.body.flags & MessageFlags.SuppressNotifications).not.toBe(0);
    const second = await one.click(lobby, "Blitz 5+3");
    expect([one.phone.sees(second), second.content]).toEqual([true, expect.stringContaining("Looking")]);
  });

  it("moves none that is the newest message, or that has only just been posted", async () => {
    const table = bot.server();
    const lobby = await post(table);
    await bot.pass(DAY);
    expect(await tap(table.one, lobby)).toBe(lobby);
    await bury(table, 0);
    const lowered = await tap(table.one, lobby);
    await bury(table, LOBBY_REST.tap - 1);
    expect(await tap(table.one, lowered)).toBe(lowered);
  });

  it("posts one lobby for taps that come together", async () => {
    const { one, two, three, lobby, channel } = await buriedLobby(LOBBY_REST.tap);
    await Promise.all([one, two, three].map((player) => player.click(lobby, "Learn")));
    await bot.settle();
    expect([bot.posted(channel).length, lobbiesIn(channel).length]).toEqual([2, 1]);
  });

  it("leaves only the manager's message behind, as a signpost", async () => {
    const table = await buriedLobby(LOBBY_REST.tap);
    let lobby = table.lobby;
    for (let round = 0; round < 3; round++) {
      lobby = await tap(table.one, lobby);
      await bury(table, LOBBY_REST.tap);
    }
    await bot.pass(10 * MINUTE);
    expect(bot.posted(table.channel)).toEqual([table.lobby, lobby]);
    expect(table.lobby.content).toBe("This lobby is no longer updated.\nType `/kalah lobby` to play.");
    expect(await keptOf(bot, `lobby:${table.guildId}`)).toHaveLength(1);
  });

  it("leaves it working where it is, if a new one may not be posted or is refused", async () => {
    const { one, manager, lobby, channel } = await buriedLobby(LOBBY_REST.tap);
    channel.denied = ["SendMessages"];
    expect([await tap(one, lobby), bot.requests.filter(({ refused }) => refused)]).toEqual([lobby, []]);
    channel.denied = [];
    bot.standIn.injectFault = ({ path }) =>
      path.endsWith("/messages") ? { refuse: new ApiError(400, 200_000, "Blocked by AutoMod") } : undefined;
    expect(await tap(one, lobby)).toBe(lobby);
    expect((await manager.type("/kalah lobby")).content).not.toContain("refused");
  });
});

describe("a command", () => {
  it("brings down a lobby that is hours old, in that lobby's channel only", async () => {
    const table = await buriedLobby(LOBBY_REST.command - MINUTE);
    const { one, lobby, guildId, channel } = table;
    await one.type("/kalah help");
    await bot.pass(MINUTE);
    const hall = bot.world.addChannel("hall", guildId);
    bot.world.chat(hall.id, 1);
    await one.in(hall).type("/kalah help");
    await bot.settle();
    expect(idsIn(table)).toEqual([lobby.id]);
    const challenge = await one.type("/kalah challenge");
    await catchUp();
    expect(bot.posted(channel)).toEqual([lobby, ...lobbiesIn(channel), challenge]);
    expect(lobby.content).toContain("no longer updated");
  });

  it("does not bring back a lobby that a manager has deleted", async () => {
    const table = await buriedLobby(LOBBY_REST.command);
    bot.world.remove(table.lobby.id);
    await table.one.type("/kalah help");
    await bot.settle();
    expect(bot.posted(table.channel)).toEqual([]);
  });

  it("does not move a welcome", async () => {
    const table = bot.server();
    bot.world.guild(table.guildId).systemChannelId = table.channel.id;
    bot.standIn.gateway.addBot(table.guildId);
    await heard();
    const [welcome] = idsIn(table);
    await bury(table, LOBBY_REST.command);
    await table.one.type("/kalah help");
    await bot.settle();
    expect([idsIn(table), bot.posted(table.channel).length]).toEqual([[welcome], 1]);
  });
});
