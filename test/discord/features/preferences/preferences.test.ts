import { describe, expect, it } from "vitest";
import { useBot } from "../../../support/harness.js";

const bot = useBot();

describe("a person's preferences", () => {
  it("set the language of private replies, which defaults to Discord's, while boards follow the server", async () => {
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
