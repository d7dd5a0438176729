import { describe, expect, it } from "vitest";
import { useBot } from "../../../support/harness.js";

const bot = useBot();

describe("a person's preferences", () => {
  it("have small print only for what is switched on", async () => {
    const { one } = bot.server();
    const panel = await one.type("/kalah preferences");
    expect(panel.content).not.toContain("-# ");
    expect((await one.click(panel, "Confirm my moves")).content).toContain("-# Slow means");
    expect((await one.click(panel, "Language", ["en"])).content).toContain("-# Shared boards use");
  });

  it("set the language of private replies, which defaults to Discord's, while boards follow the server", async () => {
    const table = bot.server({ locale: "de" });
    const { one, three, manager } = table;
    three.user.locale = "pt-BR";
    const board = await table.two.click(await one.type("/kalah challenge first:me"), "Annehmen");
    expect(board.content).toContain("ist dran");
    expect((await three.click(board, "A")).content).toContain("Você não está");
    await three.click(await three.type("/kalah preferences"), "Idioma", ["eo"]);
    expect((await three.click(board, "A")).content).toContain("Vi ne ludas");
    await manager.click(await manager.type("/kalah settings"), "Language", ["eo"]);
    expect((await one.click(board, "C")).content).toContain("denove!");
  });
});
