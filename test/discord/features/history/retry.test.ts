import { eq } from "drizzle-orm";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { HOUR } from "../../../../src/club/club.js";
import { games, players, reviews } from "../../../../src/db/schema.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { ENDGAME, finishedWith, makePatient, summaryOf } from "./support.js";

const bot = useBot();

beforeEach(() => makePatient(bot.club));
afterEach(() => vi.restoreAllMocks());

/** Each of these moves is the worst one. */
async function reviewed(who = "one") {
  const table = bot.server();
  const board = await finishedWith(bot, table, ENDGAME, "CbFaDbEd");
  return { ...table, board, review: await summaryOf(table[who], board) };
}

describe("trying a mistake again", () => {
  it("says why each move is wrong, and keeps the position until a good one is found", async () => {
    const { one, review } = await reviewed();
    const puzzle = await one.click(review, "Retry my mistakes (4)");
    expect(puzzle).toMatchObject(
      privateTo(one, /played \*\*C\*\* here\. Find a better move.*Mistake 1 of 4/s),
    );
    expect((await one.click(puzzle, "B")).content).toMatch(/❌ \*\*B\*\* lets .*capture 3\. Try another\./);
    expect((await one.click(puzzle, "C")).content).toContain("capture 3. That is the move from the game.");
    expect((await one.click(puzzle, "A")).content).toMatch(
      /✅ \*\*A\*\* is perfect\. \*\*A\*\* .*In the game: \*\*C\*\* costs 12 seeds/s,
    );
    expect(houses(puzzle)).toEqual([]);
    expect(await bot.db.select().from(reviews)).toMatchObject([{ moves: { length: 8 } }]);
  });

  it("shows a wrong move's line, and the answer's, and comes back without searching again", async () => {
    const { one, review } = await reviewed();
    const puzzle = await one.click(review, "Retry my mistakes (4)");
    const searches = ["review", "lines"].map((task) => bot.club.engine[task].mockClear());
    for (const [label, played] of [
      ["B", "B"],
      ["Show answer", "C"],
    ]) {
      const before = (await one.click(puzzle, label)).content;
      expect((await one.click(puzzle, "Show me")).content).toContain(`❌ With **${played}**`);
      await one.click(puzzle, "Next");
      expect((await one.click(puzzle, "Got it")).content).toBe(before);
    }
    expect(searches.map(({ mock }) => mock.calls.length)).toEqual([1, 1]);
  });

  it("takes a move that is not the best, if it keeps the win", async () => {
    const table = bot.server();
    // With these stores A wins by 10, and E by 4. B only draws.
    const board = await finishedWith(bot, table, "2,1,3,0,2,3/17/1,3,0,2,4,1/9 S", "C");
    const puzzle = await table.one.click(await summaryOf(table.one, board), "Retry my mistakes (1)");
    expect((await table.one.click(puzzle, "B")).content).toContain("❌");
    expect((await table.one.click(puzzle, "E")).content).toContain("✅ **E** works!");
  });

  it("takes any move that is as good as the best", async () => {
    const { one, review } = await reviewed();
    const puzzle = await one.click(await one.click(review, "Retry my mistakes (4)"), "Next mistake");
    for (const move of "AB") {
      expect((await one.click(puzzle, move)).content).toContain(`✅ **${move}** is perfect`);
      await one.click(puzzle, "Try again");
    }
  });

  it("goes through all of a player's own, shows an answer, and changes no rating", async () => {
    const { two, review } = await reviewed("two");
    const before = await bot.db.select().from(players);
    const puzzle = await two.click(review, "Retry my mistakes (4)");
    for (const number of [2, 4, 6]) {
      expect(puzzle.content).toMatch(new RegExp(`\\*\\*Two\\*\\* played.*Move ${number}`, "s"));
      expect((await two.click(puzzle, "Show answer")).content).toContain("I would play **f**.");
      await two.click(puzzle, "Next mistake");
    }
    expect((await two.click(puzzle, "Show answer")).content).toContain("That was the last one.");
    expect(labels(puzzle)).not.toContain("Next mistake");
    expect(labels(puzzle)).toContain("Solve a puzzle");
    expect(await bot.db.select().from(players)).toEqual(before);
  });

  it("offers an onlooker both players' mistakes", async () => {
    const { three, review } = await reviewed("three");
    const puzzle = await three.click(await three.click(review, "Try the mistakes (8)"), "Next mistake");
    expect((await three.click(puzzle, "e")).content).toMatch(/✅ \*\*e\*\* works.*2 of 8/s);
  });

  it("refuses a button for a move that is no mistake of theirs, and an empty house", async () => {
    const { one, board } = await reviewed();
    const id = gameIdOf(board);
    for (const index of [1, 99])
      expect((await one.send(board, `retry:${id}:${index}`)).content).toContain("not one to retry");
    expect((await one.send(board, `retry-move:${id}:0:D`)).content).toContain("empty");
  });

  it("searches no new move for somebody with no allowance left", async () => {
    const { one, review } = await reviewed();
    const puzzle = await one.click(review, "Retry my mistakes (4)");
    await bot.db.update(players).set({ searchRepaidAt: bot.time + HOUR });
    expect((await one.click(puzzle, "B")).content).toContain("asked a lot of me");
    expect((await one.click(puzzle, "A")).content).toContain("✅");
  });

  it("skips the mistakes in positions of their running game, and refuses an old button for one", async () => {
    const table = await reviewed();
    const { one, board } = table;
    const { startPosition } = await bot.record(board);
    await bot.pass(1);
    const running = await bot.game(table);
    await bot.db
      .update(games)
      .set({ startPosition })
      .where(eq(games.id, gameIdOf(running)));
    expect((await one.click(table.review, "Retry my mistakes (4)")).content).toContain("your running games");
    const puzzle = await one.click(await summaryOf(one, board), "Retry my mistakes (2)");
    expect(puzzle.content).toContain("Mistake 1 of 2 · Move 5");
    expect((await one.click(puzzle, "A")).content).toMatch(/✅|❌/);
  });
});
