import { describe, expect, it } from "vitest";
import { useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { seek } from "../../../support/seeks.js";

const bot = useBot();

const panelOf = async (player) => player.click(await player.type("/kalah lobby"), "Avalanche");
const seekAvalanche = async (player) => player.click(await panelOf(player), "Blitz 5+3");

describe("avalanche in the lobby", () => {
  it("starts a private game against the computer, and has a lesson", async () => {
    const { one } = bot.server();
    const panel = await panelOf(one);
    const record = await bot.record(await one.click(panel, "Computer"));
    expect(record).toMatchObject({ rules: { capture: "avalanche" }, level: 1, shared: false });
    expect((await one.click(panel, "Learn")).content).toMatch(/^### Avalanche/);
  });

  it("pairs only those who asked for it, unrated, beside a usual seek of the same speed", async () => {
    const { one, two, three } = bot.server();
    const usual = await seek(one);
    const waiting = await seekAvalanche(one);
    await bot.settle();
    expect([usual, waiting].map(({ content }) => content.includes("Avalanche"))).toEqual([false, true]);
    expect((await three.type("/kalah lobby")).content).toMatch(/One.*Avalanche/);
    const record = await bot.record(await seekAvalanche(two));
    expect(record).toMatchObject({ rules: { capture: "avalanche" }, stakes: "casual" });
  });

  it("does not offer Anywhere, which has the usual rules, and looks again for avalanche", async () => {
    await seek(bot.server().one);
    const { one } = bot.server();
    const waiting = await seekAvalanche(one);
    expect(labels(waiting)).not.toContain("Look anywhere");
    expect((await one.click(await one.click(waiting, "Cancel"), "Look again")).content).toContain(
      "Avalanche",
    );
  });

  it("offers no speeds in a DM", async () => {
    const { one } = bot.server();
    expect(labels(await panelOf(one.in(bot.world.directChannel(one.id))))).toEqual(["Computer", "Learn"]);
  });
});
