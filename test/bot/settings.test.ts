import { describe, expect, it } from "vitest";
import { privateTo, useBot } from "../support/harness.js";
import { houses, labels } from "../support/player.js";

const bot = useBot();

describe("learning", () => {
  it("leads from the help through the lesson to a first game", async () => {
    const { one } = bot.server();
    const lesson = await one.click(await one.type("/kalah help"), "Learn the rules");
    expect(await one.click(lesson, "E")).toMatchObject(
      privateTo(one, /E: sowed 4, up to b.*counter-clockwise/s),
    );
    await one.click(lesson, "Next");
    expect((await one.click(lesson, "A")).content).toContain("Not that one");
    expect(labels(lesson)).toEqual(["Try again"]);
    expect((await one.click(await one.click(lesson, "Try again"), "D")).content).toContain("D: extra move");
    expect((await one.click(await one.click(lesson, "Next"), "B")).content).toContain("B: captured 7 from c");
    expect((await one.click(await one.click(lesson, "Next"), "F")).content).toMatch(
      /South's row is empty, so North stores the 5 seeds left.*you win/s,
    );
    expect(houses(await one.click(lesson, "Play the computer"))).toHaveLength(6);
  });
});

describe("a person's preferences", () => {
  it("answer privately in the language chosen, else in Discord's, while boards follow the server", async () => {
    const table = bot.server({ locale: "de" });
    const { one, three, manager } = table;
    three.user.locale = "pt-BR";
    const board = await table.two.click(await one.type("/kalah challenge first:me"), "Annehmen");
    expect(board.content).toContain("ist am Zug");
    expect((await three.click(board, "A")).content).toContain("Você não joga");
    await three.click(await three.type("/kalah preferences"), "Idioma", ["eo"]);
    expect((await three.click(board, "A")).content).toContain("Vi ne ludas");
    await manager.click(await manager.type("/kalah settings"), "Language", ["eo"]);
    expect((await one.click(board, "C")).content).toContain("C: ripeta movo");
  });

  it("describe the board in sentences in text mode", async () => {
    const table = bot.server();
    await table.one.click(await table.one.type("/kalah preferences"), "Turn text mode on");
    const board = await bot.game(table);
    const own = await table.one.type("/kalah move c");
    expect(own.content).toContain(
      "South: house A has 4, house B has 4, house C has 0, house D has 5, house E has 5, house F has 5. Store: 1.",
    );
    expect(own.content).not.toContain("🟫");
    await bot.settle();
    expect(board.embeds).toEqual([{ description: expect.stringContaining("house C has 0") }]);
  });
});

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
    expect((await one.type("/kalah challenge")).content).toContain("6 seeds · Pie rule");
    expect((await one.type("/kalah challenge opening:free")).content).toContain("6 seeds\n");
    expect((await bot.server().one.type("/kalah challenge")).content).toContain("4 seeds\n");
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

  it("give each game a thread, or the channel if there can be none", async () => {
    const table = bot.server();
    await table.manager.click(await table.manager.type("/kalah settings"), "Give each game a thread");
    const challenge = await bot.game(table);
    await bot.pass(6000);
    const thread = bot.world.channels.get(challenge.id);
    const [board] = bot.posted(thread);
    expect([thread.name, board.notified, challenge.content]).toEqual([
      "One vs Two",
      [table.one.id, table.two.id],
      expect.stringContaining("thread"),
    ]);
    expect((await bot.play(table, board, "C")).content).toContain("extra move");

    await table.three.type("/kalah play first:me");
    await bot.settle();
    expect(houses(bot.posted([...bot.world.channels.values()].at(-1))[0])).toHaveLength(6);

    table.channel.trouble = "no-permission";
    const fallback = await bot.game(table);
    await bot.pass(6000);
    expect(houses(fallback)).toHaveLength(6);
  });
});
