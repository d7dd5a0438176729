import { describe, expect, it } from "vitest";
import { formatId } from "../../../../src/discord/interactions/custom-id.js";
import { control, houses, labels } from "../../../support/player.js";
import { useStudyBot } from "./support.js";

const bot = useStudyBot();
/** Only B wins, by a capture of 7. */
const CAPTURE = "1,1,0,0,2,2/13/1,0,0,6,2,2/18 S";
const GREEN = 3;

describe("a study board", () => {
  it("says why the best move is good, and then why another was a mistake", async () => {
    const { one } = bot.server();
    const board = await one.type(`/kalah analyse position:${CAPTURE}`);
    expect(board.content).toContain("💡 **B** captures 7.");
    expect((await one.click(board, "F")).content).toMatch(/❌ Mistake: \*\*F\*\*/);
    expect(board.content).not.toContain("💡");
  });

  it("plays a typed mistake out in its own place, searches once, and comes back", async () => {
    const { one } = bot.server();
    const board = await one.type(`/kalah analyse position:${CAPTURE} moves:F`);
    const before = board.content;
    expect(await one.click(board, "Show me")).toBe(board);
    expect(board.content).toMatch(/❌.*\*\*F\*\*.*✅.*\*\*B\*\* and captured\s7/s);
    await one.click(board, "End");
    expect((await one.click(board, "Study board")).content).toBe(before);
    expect(bot.club.engine.lines).toHaveBeenCalledTimes(1);
  });

  it("never calls its own green move a mistake, even where it only estimates", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah analyse preset:long");
    for (let made = 0; made < 8; made++) {
      await one.click(board, houses(board).find(({ style }) => style === GREEN).label[0]);
      expect(board.content).not.toContain("❌");
    }
  });

  it("keeps its values if the lines fail, and asks for them again", async () => {
    const { one } = bot.server();
    bot.club.engine.lines.mockRejectedValueOnce(new Error("The worker died"));
    const board = await one.type(`/kalah analyse position:${CAPTURE}`);
    expect([board.content.includes("Best line"), labels(board).includes("Show me")]).toEqual([true, false]);
    expect(control(await one.click(board, "Flip"), "Show me")).toBeDefined();
  });

  it("explains nothing by a line that runs into a rated game", async () => {
    const table = bot.server();
    const moves = "CFbaDbFBcBdF";
    bot.club.engine.lines.mockResolvedValue({ played: "A", better: moves, proven: false });
    const board = await table.three.type("/kalah analyse moves:A");
    const { custom_id: id } = control(board, "Show me");
    const rated = await bot.play(table, await bot.game(table), moves);
    expect((await table.three.send(board, id)).content).not.toMatch(/❌|✅/);
    await bot.resign(table.two, rated);
  });

  it("has room in an id for the longest study, a step and a duplicate's suffix", () => {
    expect(`${formatId("study-why", "x".repeat(84), 999)}#2`.length).toBeLessThanOrEqual(100);
  });
});
