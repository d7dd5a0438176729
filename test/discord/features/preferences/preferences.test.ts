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
});
