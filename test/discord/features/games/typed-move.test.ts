import { describe, expect, it } from "vitest";
import { useBot } from "../../../support/harness.js";

const bot = useBot();

describe("/kalah move", () => {
  it("reads a turn number and North's numbers, and plays nothing that is unclear", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const move = async (player, house) => (await player.type(`/kalah move house:${house}`)).content;
    expect(await move(table.one, "10")).toContain("not a house you can play");
    expect(await move(table.two, "10")).toContain("not your turn");
    for (const unclear of ["3.6", "1.CF", "14"])
      expect(await move(table.one, unclear)).toContain("is not a house");
    await move(table.one, "1.C");
    await move(table.one, "6.");
    await move(table.two, "10");
    expect((await bot.record(board)).moves).toBe("CFc");
  });
});
