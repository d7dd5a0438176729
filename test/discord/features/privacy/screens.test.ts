import { describe, expect, it } from "vitest";
import { exportPerson } from "../../../support/export.js";
import { useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { leave } from "./support.js";

const bot = useBot();
const STAYS = /Tournaments you organised.*other people's blocks.*hash of your id.*30 days.*Backups/s;

describe("the privacy screens", () => {
  it("say what is kept and why, and lead to the details", async () => {
    const { one } = bot.server();
    const panel = await one.type("/kalah privacy");
    expect(panel.content).toMatch(/your Discord id.*to run games and leaderboards/);
    const details = await one.click(panel, "Details");
    expect(details.content).toMatch(/nicknames.*Moderator actions.*privacy policy/s);
    expect((await one.click(details, "What stays?")).content).toMatch(STAYS);
  });

  it("say before a deletion that something stays, and keep the question while that is read", async () => {
    const { one } = bot.server();
    const question = await one.click(await one.type("/kalah privacy"), "Delete my data");
    expect((await one.click(question, "What stays?")).content).toMatch(STAYS);
    expect(question.content).toMatch(/for good.*Past games stay/s);
    expect(labels(question)).toContain("Delete my data");
  });

  it("do not store a deleted person again for reading what stays", async () => {
    const table = bot.server();
    await bot.win(table);
    expect((await table.one.click(await leave(table.one), "What stays?")).content).toMatch(STAYS);
    expect(await exportPerson(bot.club, table.one.id)).toMatchObject({ player: null });
  });
});
