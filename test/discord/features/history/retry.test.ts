import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { HOUR } from "../../../../src/club/club.js";
import { games, players, reviews } from "../../../../src/db/schema.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { ENDGAME, finishedWith } from "./support.js";

const bot = useBot();

/** Each of these moves is the worst one. */
async function reviewed(who = "one") {
  const table = bot.server();
  const board = await finishedWith(bot, table, ENDGAME, "CbFaDbEd");
  return { ...table, board, review: await table[who].click(board, "Review") };
}

describe("trying a mistake again", () => {
  it("says what each wrong move costs, and keeps the position until a best one is found", async () => {
    const { one, review } = await reviewed();
    const puzzle = await one.click(review, "Retry my mistakes (4)");
    expect(puzzle).toMatchObject(
      privateTo(one, /played \*\*C\*\* here\. Find the best move.*Mistake 1 of 4/s),
    );
    expect((await one.click(puzzle, "B")).content).toContain("❌ **B** gives away 10 seeds. Try another.");
    expect((await one.click(puzzle, "C")).content).toContain("12 seeds. That is the move from the game.");
    expect((await one.click(puzzle, "A")).content).toMatch(
      /✅ \*\*A\*\* is perfect.*In the game: \*\*C\*\* gives away 12 seeds/s,
    );
    expect(houses(puzzle)).toEqual([]);
    expect(await bot.db.select().from(reviews)).toMatchObject([{ moves: { length: 8 } }]);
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
    expect((await three.click(puzzle, "e")).content).toMatch(
      /\*\*Two\*\* played.*gives away 8 seeds.*2 of 8/s,
    );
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
    const puzzle = await one.click(await one.click(board, "Review"), "Retry my mistakes (2)");
    expect(puzzle.content).toContain("Mistake 1 of 2 · Move 5");
    expect((await one.click(puzzle, "A")).content).toMatch(/✅|❌/);
  });
});
