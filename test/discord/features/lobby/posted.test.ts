import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { LOBBY_GAP, loadLobby, touchLobby } from "../../../../src/club/lobby/lobbies.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { keptOf } from "../../../support/delivery.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { lobbyHelpers } from "./support.js";

const bot = useBot();
const { lobbiesIn, catchUp, post, editsOf, heard } = lobbyHelpers(bot);
const POST = "Post it here for everybody";
const dueAtOf = async ({ guildId }) => (await loadLobby(bot.db, guildId)).posted?.dueAt ?? null;
const failing = (verb, fault) => {
  bot.standIn.injectFault = ({ method, path }) =>
    method === verb && path.startsWith("/channels") ? fault : undefined;
};

describe("posting the lobby", () => {
  it("takes a manager, a channel for games and permission to post", async () => {
    const { one, manager, guildId, channel } = bot.server();
    expect(await one.send(await one.type("/kalah lobby"), "lobby-post")).toMatchObject(
      privateTo(one, /Manage Server/),
    );
    channel.denied = ["SendMessages"];
    const panel = await manager.type("/kalah lobby");
    expect((await manager.click(panel, POST)).content).toMatch(/cannot post the lobby.*Send Messages/);
    channel.denied = [];
    const allowed = bot.world.addChannel("kalah", guildId);
    await manager.click(await manager.type("/kalah settings"), "Allow games only in…", [allowed.id]);
    expect((await manager.click(panel, POST)).content).toContain(`played in <#${allowed.id}>`);
    await bot.settle();
    expect(bot.posted(channel)).toEqual([]);
  });

  it("makes one message of a double tap, and of a post whose answer is lost", async () => {
    const table = bot.server();
    const panel = await table.manager.type("/kalah lobby");
    const stale = structuredClone(panel);
    await table.manager.click(panel, POST);
    failing("POST", { refuse: new ApiError(502, 0, "Bad Gateway"), applied: true });
    await bot.settle();
    bot.standIn.injectFault = () => undefined;
    await catchUp();
    await table.manager.click(stale, POST);
    expect(await keptOf(bot, `lobby:${table.guildId}`)).toMatchObject([{ messageId: expect.any(String) }]);
    await table.one.type("/kalah challenge");
    await catchUp();
    expect(lobbiesIn(table.channel).map(({ content }) => content)).toEqual([expect.stringContaining("One")]);
  });

  it("retires the earlier copy, which then names nobody", async () => {
    const table = bot.server();
    await bot.game(table);
    const first = await post(table);
    const second = await post(table, bot.world.addChannel("hall", table.guildId));
    expect([first.content, labels(first)]).toEqual([
      expect.stringMatching(
        new RegExp(`^This lobby is no longer updated.\nGo to the new one: \\S+/${second.id}\n`),
      ),
      [],
    ]);
    expect(await table.manager.send(first, "lobby")).toMatchObject(
      privateTo(table.manager, new RegExp(`Last posted.*/${second.id}`)),
    );
  });

  it("keeps the earlier copy if Discord refuses the new one, and says so", async () => {
    const table = bot.server();
    const first = await post(table);
    const hall = bot.world.addChannel("hall", table.guildId);
    failing("POST", { refuse: new ApiError(400, 200_000, "Blocked by AutoMod") });
    expect(await post(table, hall)).toBeUndefined();
    await table.one.type("/kalah challenge");
    await catchUp();
    expect(first.content).toContain("One");
    expect((await table.manager.type("/kalah lobby")).content).toMatch(new RegExp(`refused.*<#${hall.id}>`));
  });
});

describe("the posted lobby", () => {
  it("is replaced by none of its buttons", async () => {
    const table = bot.server();
    await bot.game(table);
    await table.one.type("/kalah challenge clock:3d");
    const lobby = await post(table);
    expect(labels(lobby)).toHaveLength(9);
    for (const label of labels(lobby)) {
      expect((await table.three.click(lobby, label)).id, label).not.toBe(lobby.id);
      expect(lobby.content).toContain("Mancala lobby");
    }
  });

  it("follows games across a restart, and is not edited for a move", async () => {
    const table = bot.server();
    const lobby = await post(table);
    const board = await bot.game(table);
    await bot.restart();
    await catchUp();
    expect(lobby.content).toContain("**One** vs **Two**");
    bot.requests.length = 0;
    const dueAt = await dueAtOf(table);
    await bot.play(table, board, "Aa");
    expect(await dueAtOf(table)).toBe(dueAt);
    await bot.pass(HOUR);
    expect(editsOf(lobby)).toEqual([]);
    await bot.resign(table.two, board);
    await catchUp();
    expect([lobby.content.includes("One"), await dueAtOf(table)]).toEqual([false, null]);
  });

  it("is edited at once after a quiet spell, and then once in ten seconds", async () => {
    const table = bot.server();
    const lobby = await post(table);
    await bot.pass(LOBBY_GAP);
    bot.requests.length = 0;
    const edits = [];
    for (let days = 1; days <= 6; days++) {
      await bot.player(`P${days}`, table.channel).type(`/kalah challenge clock:${days}d`);
      await touchLobby(bot.club, { serverId: table.guildId });
      await bot.pass(2 * SECOND);
      edits.push(editsOf(lobby).length);
    }
    expect(edits).toEqual([1, 1, 1, 1, 2, 2]);
  });

  it("shows a change that was committed just after the look that its touch was left to", async () => {
    const table = bot.server();
    const lobby = await post(table);
    await bot.pass(LOBBY_GAP);
    await touchLobby(bot.club, { serverId: table.guildId });
    await bot.settle();
    const { posted: before } = await loadLobby(bot.db, table.guildId);
    expect([before.stale, before.dueAt]).toEqual([false, bot.time + LOBBY_GAP]);
    await table.one.type("/kalah challenge");
    await bot.pass(LOBBY_GAP);
    expect(lobby.content).toContain("One");
  });

  it("drops the name of somebody who deletes their data", async () => {
    const table = bot.server();
    await table.one.type("/kalah challenge");
    const lobby = await post(table);
    expect(lobby.content).toContain("One");
    await table.one.send(await table.one.type("/kalah privacy"), "data-delete-sure");
    await bot.pass(LOBBY_GAP);
    expect(lobby.content).not.toContain("One");
  });

  it("follows the server's locale, language and channels", async () => {
    const table = bot.server();
    const { manager, guildId } = table;
    const lobby = await post(table);
    bot.standIn.gateway.dispatch(guildId, "GUILD_UPDATE", { id: guildId, preferred_locale: "de" });
    await heard();
    await bot.pass(LOBBY_GAP);
    expect(lobby.content).toContain("Hier wartet niemand");
    const settings = await manager.send(await manager.type("/kalah settings"), "set-language", ["en"]);
    await manager.click(settings, "Allow games only in…", [bot.world.addChannel("kalah", guildId).id]);
    await bot.pass(LOBBY_GAP);
    expect(lobby.content).toMatch(/games are played in <#.*Nobody is waiting/s);
  });

  it.each([
    ["message", (lobby) => bot.world.remove(lobby.id)],
    ["channel", (lobby) => bot.world.channels.delete(lobby.channelId)],
  ])("stays down once its %s is deleted", async (_name, remove) => {
    const table = bot.server();
    const hall = bot.world.addChannel("hall", table.guildId);
    const lobby = await post(table, hall);
    remove(lobby);
    bot.requests.length = 0;
    for (const language of ["fr", "de"]) {
      await table.manager.send(await table.manager.type("/kalah settings"), "set-language", [language]);
      await catchUp();
    }
    expect(bot.requests.filter(({ path }) => path.includes(hall.id))).toHaveLength(1);
    expect(await dueAtOf(table)).toBeNull();
    expect((await post(table)).content).toContain("Mancala");
  });

  it("is tried less and less often without access, and at once when a manager looks", async () => {
    const table = bot.server();
    const lobby = await post(table);
    await table.one.type("/kalah tournament name:Cup");
    table.channel.denied = ["ViewChannel"];
    bot.requests.length = 0;
    for (let round = 0; round < 12; round++) {
      await catchUp();
      await bot.pass(5 * MINUTE);
    }
    expect(editsOf(lobby)).toHaveLength(9);
    table.channel.denied = [];
    const panel = await table.manager.type("/kalah lobby");
    expect(panel.content).toContain("Discord refused");
    await bot.settle();
    expect(lobby.content).toContain("Cup");
    expect((await table.manager.click(panel, "Refresh")).content).not.toContain("Discord refused");
  });

  it("is put right after an edit that took effect although it failed", async () => {
    const table = bot.server();
    const lobby = await post(table);
    const challenge = await table.one.type("/kalah challenge");
    failing("PATCH", { refuse: new ApiError(502, 0, "Bad Gateway"), applied: true });
    await catchUp();
    expect(lobby.content).toContain("One");
    bot.standIn.injectFault = () => undefined;
    await table.one.click(challenge, "Cancel");
    await bot.pass(MINUTE);
    expect(lobby.content).not.toContain("One");
  });
});

describe("the welcome", () => {
  const withSystemChannel = (options = {}) => {
    const table = bot.server(options);
    bot.world.guild(table.guildId).systemChannelId = table.channel.id;
    return table;
  };
  async function announce(event, { guildId }) {
    bot.standIn.gateway[event](guildId);
    await heard();
  }

  it("is posted once, in the server's language, and kept current", async () => {
    const table = withSystemChannel({ locale: "de" });
    await announce("addBot", table);
    const [lobby] = lobbiesIn(table.channel);
    expect([lobby.content, lobby.notified]).toEqual([expect.stringContaining("Hallo!"), []]);
    await table.one.type("/kalah challenge");
    await catchUp();
    expect(lobby.content).toContain("One");

    bot.world.remove(lobby.id);
    await table.manager.send(await table.manager.type("/kalah settings"), "set-language", ["en"]);
    await catchUp();
    await announce("beginOutage", table);
    await announce("addBot", table);
    await bot.restart();
    await heard();
    expect(lobbiesIn(table.channel)).toEqual([]);
  });

  it("is not posted in a server that the bot was in when it logged in, however lately it was added", async () => {
    const table = withSystemChannel();
    bot.world.guild(table.guildId).joinedAt = bot.time;
    await bot.restart();
    await heard();
    expect(bot.posted(table.channel)).toEqual([]);
  });

  it("is not posted when a server of long standing comes back from an outage", async () => {
    const table = withSystemChannel();
    await announce("beginOutage", table);
    await announce("addBot", table);
    expect(bot.posted(table.channel)).toEqual([]);
  });

  it("is given up in silence where there is no system channel, or no permission in it", async () => {
    const [without, closed] = [bot.server(), withSystemChannel()];
    closed.channel.denied = ["SendMessages"];
    for (const table of [without, closed]) await announce("addBot", table);
    closed.channel.denied = [];
    await bot.pass(DAY);
    expect([...bot.posted(without.channel), ...bot.posted(closed.channel)]).toEqual([]);
    expect((await closed.manager.type("/kalah lobby")).content).not.toContain("refused");
  });

  it("is forgotten with the settings of a server that has removed the bot", async () => {
    const table = withSystemChannel();
    for (const event of ["addBot", "removeBot"]) await announce(event, table);
    expect((await loadLobby(bot.db, table.guildId)).posted).not.toBeNull();
    await bot.pass(30 * DAY);
    expect(await keptOf(bot, `lobby:${table.guildId}`)).toEqual([]);
  });

  it("is left alone while the bot is removed, and goes on in place of a new one when it is back", async () => {
    const table = withSystemChannel();
    await announce("addBot", table);
    await bot.game(table);
    await catchUp();
    const [lobby] = lobbiesIn(table.channel);
    await announce("removeBot", table);
    bot.requests.length = 0;
    await bot.pass(HOUR);
    expect([editsOf(lobby), await dueAtOf(table), labels(lobby).at(-1)]).toEqual([[], null, "Watch 1"]);
    await announce("addBot", table);
    expect(lobbiesIn(table.channel).map(({ id }) => id)).toEqual([lobby.id]);
    expect(labels(lobby)).not.toContain("Watch 1");
  });
});
