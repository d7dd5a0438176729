import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { deletePerson } from "../../../../src/club/privacy/deletion.js";
import { players } from "../../../../src/db/schema.js";
import { useBot } from "../../../support/harness.js";
import { seek } from "../../../support/seeks.js";

const bot = useBot();
const panelOn = ({ manager }, player) => manager.type(`/kalah moderate user:${player.id}`);

async function voidAll({ manager }, panel) {
  return manager.click(await manager.click(panel, "Void all their games"), "Void all their games");
}

describe("a bar", () => {
  it("ends the player's rated seeks", async () => {
    const table = bot.server();
    const waiting = await seek(table.one, "daily");
    await table.manager.click(await panelOn(table, table.one), "Bar from rated play");
    expect((await seek(table.two, "daily")).content).toContain("Looking for an opponent");
    await bot.settle();
    expect(waiting.content).toContain("barred you");
  });

  it("leaves a running game within reach of Void all", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    await voidAll(table, await table.manager.click(await panelOn(table, table.one), "Bar from rated play"));
    expect((await bot.record(board)).stakes).toBe("voided");
  });
});

describe("somebody who has had their data deleted", () => {
  it("gets no record back from Void all, and no name back from a bar", async () => {
    const table = bot.server();
    const { one, manager } = table;
    const stored = () => bot.db.select({ name: players.name }).from(players).where(eq(players.id, one.id));
    await bot.win(table);
    await deletePerson(bot.club, one.id);
    const panel = await voidAll(table, await panelOn(table, one));
    expect([panel.content, await stored()]).toEqual([
      expect.stringContaining("games of **Deleted player** (1)"),
      [],
    ]);
    await manager.click(panel, "Bar from rated play");
    await one.type("/kalah privacy");
    expect(await stored()).toEqual([{ name: null }]);
  });
});
