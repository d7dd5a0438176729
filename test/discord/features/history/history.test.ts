import { describe, expect, it } from "vitest";
import { useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";

const bot = useBot();

describe("a history", () => {
  it("pages through games, replays one, and hides another server's games from others", async () => {
    const table = bot.server();
    for (let game = 0; game < 6; game++) await bot.win(table);
    const history = await table.three.type(`/kalah history user:${table.two.id}`);
    expect(history.content).toMatch(/1\\\. 🔻 Lost to \*\*One\*\*.*Page 1 of 2/s);
    await table.three.click(await table.three.click(history, "Next"), "6");
    expect(history.content).toMatch(/resigned.*After move 2 of 2/s);
    expect((await table.three.click(history, "Back")).content).toMatch(
      /played \*\*A\*\*.*After move 1 of 2/s,
    );
    expect(labels(history)).toContain("Export");
    const { channel } = bot.server();
    expect((await table.three.in(channel).type(`/kalah history user:${table.two.id}`)).content).toContain(
      "no finished games",
    );
    expect((await table.two.in(channel).type("/kalah history")).content).toContain("Page 1 of 2");
  });
});
