import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { loadChallenge } from "../../../../src/club/challenges/record.js";
import { challenges } from "../../../../src/db/schema.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";

const bot = useBot();

describe("a server's settings", () => {
  it("need Manage Server on every use", async () => {
    const { one, manager } = bot.server();
    expect(await one.type("/kalah settings")).toMatchObject(privateTo(one, /Manage Server/));
    const panel = await manager.type("/kalah settings");
    manager.user.manages = false;
    expect(await manager.click(panel, "Give each game a thread")).toMatchObject(
      privateTo(manager, /Manage Server/),
    );
    expect(await one.in(bot.world.directChannel(one.id)).type("/kalah settings")).toMatchObject(
      privateTo(one, /only in a server/),
    );
  });

  it("set the default rules, which a challenge can still override", async () => {
    const { one, manager } = bot.server();
    const panel = await manager.type("/kalah settings");
    for (const pick of ["seeds=6", "opening=pie", "seeds=99"])
      await manager.click(panel, "Change a default rule", [pick]);
    expect((await one.type("/kalah challenge")).content).toContain("6\u00a0seeds · Pie rule");
    expect((await one.type("/kalah challenge opening:free")).content).toContain("6\u00a0seeds\n");
    expect((await bot.server().one.type("/kalah challenge")).content).toContain("Shuffled start\n");
  });

  it("set the default clock of challenges and tournaments, which either can override", async () => {
    const { one, manager } = bot.server();
    const panel = await manager.type("/kalah settings");
    expect(panel.content).toContain("Default clock: 1 day a move");
    for (const pick of ["10+5", "0+0"]) await manager.click(panel, "Change the default clock", [pick]);
    expect(panel.content).toContain("Default clock: 10+5");
    for (const command of ["challenge", "tournament"]) {
      expect((await one.type(`/kalah ${command}`)).content).toContain("10+5");
      expect((await one.type(`/kalah ${command} clock:1d`)).content).toMatch(/1\sday a move/);
    }
  });

  it("switch Anywhere off, also for the seeks that are waiting", async () => {
    const { one, manager } = bot.server();
    const id = gameIdOf(await one.type("/kalah challenge"));
    await bot.db.update(challenges).set({ anywhereRating: 1500 }).where(eq(challenges.id, id));
    const panel = await manager.click(await manager.type("/kalah settings"), "Turn Anywhere off");
    expect(panel.content).toContain("Look anywhere: off");
    expect((await loadChallenge(bot.db, id)).anywhereRating).toBeNull();
    expect((await manager.click(panel, "Allow Anywhere")).content).toContain("Look anywhere: on");
  });

  it("keep games to the channels allowed, and their threads", async () => {
    const { one, manager, guildId } = bot.server();
    const allowed = bot.world.addChannel("kalah", guildId);
    const panel = await manager.click(await manager.type("/kalah settings"), "Allow games only in…", [
      allowed.id,
    ]);
    for (const command of ["challenge", "play", "tournament"]) {
      expect(await one.type(`/kalah ${command}`)).toMatchObject(
        privateTo(one, new RegExp(`played in <#${allowed.id}>`)),
      );
    }
    for (const channel of [allowed, bot.world.addChannel("thread", guildId, { parentId: allowed.id })]) {
      expect((await one.in(channel).type("/kalah challenge")).onlyFor).toBeNull();
    }
    await manager.click(panel, "Allow games only in…", []);
    expect((await one.type("/kalah challenge")).onlyFor).toBeNull();
  });

  it("give each game a thread, or use the channel if a thread cannot be created", async () => {
    const table = bot.server();
    await table.manager.click(await table.manager.type("/kalah settings"), "Give each game a thread");
    const challenge = await bot.game(table);
    await bot.pass(6000);
    const thread = bot.world.channels.get(challenge.id);
    const [board, ping] = bot.posted(thread);
    expect([thread.name, ping.notified, challenge.content]).toEqual([
      "One vs Two",
      [table.one.id, table.two.id],
      expect.stringContaining("thread"),
    ]);
    expect((await bot.play(table, board, "C")).content).toContain("again!");

    await table.three.type("/kalah play first:me");
    await bot.settle();
    expect(houses(bot.posted([...bot.world.channels.values()].at(-1))[0])).toHaveLength(6);

    table.channel.restriction = "no-permission";
    const fallback = await bot.game(table);
    await bot.pass(6000);
    expect(houses(fallback)).toHaveLength(6);
  });
});
