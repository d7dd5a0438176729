import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { MINUTE } from "../../../../src/club/club.js";
import { changeGames } from "../../../../src/club/games/writer.js";
import { changeSettings } from "../../../../src/club/servers/servers.js";
import { challenges, games } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { read } from "../../../support/figures.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { control, controls, labels } from "../../../support/player.js";

const bot = useBot();
const ALWAYS = ["Blitz 5+3", "Rapid 10+5", "Daily", "Computer", "Puzzle", "Learn", "Avalanche"];
const elsewhere = (table, channel) => ({ one: table.one.in(channel), two: table.two.in(channel) });

describe("/kalah lobby", () => {
  it("is private, and the help leads to it", async () => {
    const { one } = bot.server();
    const lobby = await one.click(await one.type("/kalah help"), "Open the lobby");
    expect(lobby).toMatchObject(privateTo(one, /Mancala lobby.*Nobody is waiting/s));
    expect(labels(lobby)).toEqual([...ALWAYS, "Refresh"]);
    expect(controls(lobby).map(({ custom_id }) => custom_id)).toEqual(
      expect.arrayContaining(["seek:blitz", "seek:rapid", "seek:daily", "practice"]),
    );
  });

  it("marks the rating of a waiting player until they have a rank", async () => {
    const table = bot.server();
    const listed = async () => {
      const seek = await table.one.type("/kalah challenge");
      const lobby = await table.three.type("/kalah lobby");
      await table.one.click(seek, "Cancel");
      return read(lobby);
    };
    expect(await listed()).toContain("**One** (1500?)");
    for (let game = 0; game < 5; game++) await bot.playOut(table, await bot.game(table));
    expect(await listed()).toMatch(/\*\*One\*\* \(\d+\)/);
  });

  it("lists who is waiting, the games under way and the coming tournaments of its own server", async () => {
    const table = bot.server();
    const { one, three, manager, guildId, channel } = table;
    await bot.game(bot.server(), "clock:3d");
    await three.type("/kalah play first:me");
    await bot.game(table, "clock:2d");
    await bot.win(table);
    await one.type(`/kalah challenge opponent:${manager.id}`);
    const open = await three.type("/kalah challenge clock:5+3 seeds:6 rated:false");
    const tournament = await one.type("/kalah tournament name:Cup start:2h");
    await three.click(tournament, "Join");

    const lobby = await one.type("/kalah lobby");
    expect(read(lobby).split("\n").slice(2, -1)).toEqual([
      "**Waiting for an opponent**",
      expect.stringMatching(/^1\\\. \*\*Three\*\*.* · 5\+3 · Unrated · 6 seeds$/),
      "**Games under way**",
      "1\\. **One** vs **Two** · 2 days a move",
      "2\\. **Three** vs Computer",
      "**Coming tournaments**",
      `🏆 Cup https://discord.com/channels/${guildId}/${channel.id}/${tournament.id}`,
      `-# <t:${bot.time / 1000 + 7200}:R> · 1 day a move · 1 player`,
    ]);
    expect(control(lobby, "1. Play Three").custom_id).toBe(`take:${gameIdOf(open)}`);
    expect(labels(await three.type("/kalah lobby"))).not.toContain("1. Play Three");
    expect(await manager.click(await manager.type("/kalah lobby"), "Watch 1")).toMatchObject(
      privateTo(manager, /Two.*One/s),
    );
  });

  it("shows six games, says that there are more, and never one that has no shared board", async () => {
    const table = bot.server();
    const boards = [];
    for (let count = 0; count < 7; count++)
      boards.push(await bot.game({ one: bot.player(`P${count}`, table.channel), two: table.two }));
    const lobby = await table.three.type("/kalah lobby");
    expect([lobby.content.match(/ vs /g).length, lobby.content]).toEqual([
      6,
      expect.stringMatching(/and more/),
    ]);
    await changeGames(bot.db, eq(games.id, gameIdOf(boards[3])), { shared: false });
    expect((await table.three.click(lobby, "Refresh")).content).not.toMatch(/P3|and more/);
  });

  it("works in direct messages, where it lists nobody", async () => {
    const { one, two } = bot.server();
    await two.in(bot.world.addChannel("group", null)).type("/kalah challenge");
    const lobby = await one.in(bot.world.directChannel(one.id)).type("/kalah lobby");
    expect([labels(lobby), lobby.content]).toEqual([ALWAYS, expect.not.stringMatching(/waiting/i)]);
  });

  it("lists only its own channel where the bot is not a member, and asks Discord nothing", async () => {
    const table = bot.server({ restriction: "user-install" });
    const other = bot.world.addChannel("other", table.guildId, { restriction: "user-install" });
    await bot.game(elsewhere(table, other));
    await table.three.type("/kalah challenge");
    bot.requests.length = 0;
    const lobby = await table.manager.type("/kalah lobby");
    expect(labels(lobby).slice(ALWAYS.length)).toEqual([
      "1. Play Three",
      "Run Kalah here",
      "Refresh",
      "Post it here for everybody",
    ]);
    expect((await table.manager.click(lobby, "Post it here for everybody")).content).toMatch(
      /cannot post the lobby.*as a member/,
    );
    expect(bot.requests.filter(({ method }) => method === "GET")).toEqual([]);
  });

  it("offers pings only if the server has a role for them", async () => {
    const { one, manager } = bot.server();
    await changeSettings(bot.club, manager.place, () => ({ seekRoleId: "42" }));
    expect(control(await one.type("/kalah lobby"), "🔔 Pings on or off").custom_id).toBe("seek-role");
  });

  it("lists what is in other channels that everybody may view", async () => {
    const table = bot.server();
    await bot.game(elsewhere(table, bot.world.addChannel("other", table.guildId)));
    expect(labels(await table.three.type("/kalah lobby"))).toContain("Watch 1");
  });

  it("leaves out what is in a private channel, except there, and except a seek", async () => {
    const table = bot.server();
    const staff = bot.world.addChannel("staff", table.guildId);
    const inside = elsewhere(table, staff);
    await bot.game(inside);
    await inside.one.type("/kalah tournament");
    const open = await inside.one.type("/kalah challenge");
    staff.denied = ["ViewChannel"];
    expect((await table.three.type("/kalah lobby")).content).not.toMatch(/One|🏆/);
    expect((await inside.two.type("/kalah lobby")).content).toMatch(/Waiting.*One.*One.*Two.*🏆/s);
    await bot.db
      .update(challenges)
      .set({ seek: true })
      .where(eq(challenges.id, gameIdOf(open)));
    expect(labels(await table.three.type("/kalah lobby")).slice(ALWAYS.length)).toEqual([
      "1. Play One",
      "Refresh",
    ]);
  });

  it("lists a game in a thread once Discord has said whose it is, and remembers the answer", async () => {
    const table = bot.server();
    await bot.game(
      elsewhere(table, bot.world.addChannel("game", table.guildId, { parentId: table.channel.id })),
    );
    bot.standIn.injectFault = ({ method }) =>
      method === "GET" ? { refuse: new ApiError(500, 0, "Internal Server Error") } : undefined;
    const lobby = await table.three.type("/kalah lobby");
    expect(labels(lobby)).not.toContain("Watch 1");
    bot.standIn.injectFault = () => undefined;
    await bot.pass(MINUTE);
    expect(labels(await table.three.click(lobby, "Refresh"))).toContain("Watch 1");
    bot.requests.length = 0;
    expect(labels(await table.three.click(lobby, "Refresh"))).toContain("Watch 1");
    expect(bot.requests.filter(({ method }) => method === "GET")).toEqual([]);
  });
});
