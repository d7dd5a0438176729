import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it, vi } from "vitest";
import { SECOND } from "../../../../src/club/club.js";
import { resign } from "../../../../src/club/games/play.js";
import { reviews } from "../../../../src/db/schema.js";
import { formatPosition } from "../../../../src/kalah/notation.js";
import { gameOf } from "../../../support/games.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { control, labels } from "../../../support/player.js";

const bot = useBot();
afterEach(() => vi.restoreAllMocks());

/** Only B wins, by a capture of 7. */
const CAPTURE = "1,1,0,0,2,2/13/1,0,0,6,2,2/18 S";

const practice = (one, position) => one.type(`/kalah play level:1 first:me position:${position}`);
const advise = (hint) => vi.spyOn(bot.club.engine, "hint").mockResolvedValue({ guess: true, ...hint });

describe("a hint", () => {
  it("says why, and its button then plays that out in private", async () => {
    const { one } = bot.server();
    const board = await practice(one, CAPTURE);
    await one.click(board, "Hint");
    expect(board.content).toMatch(/💡 \*\*B\*\* captures 7\.$/m);
    expect(labels(board).slice(-3)).toEqual(["Show me", "Bring down", "More"]);
    const shown = await one.click(board, "Show me");
    expect(shown).toMatchObject(privateTo(one, /✅ With \*\*B.*\*\*B\*\* and captured\s7/s));
    expect(await one.click(shown, "Next")).toBe(shown);
    await one.click(board, "B");
    expect((await one.click(shown, "Start")).content).toContain("moved on since that hint");
  });

  it("compares no scores if both moves win, since one game stops at a majority", async () => {
    const { one } = bot.server();
    const board = await one.click(await practice(one, "1,2,0,0,0,1/13/2,4,3,0,1,0/21 N"), "Hint");
    const shown = await one.click(await one.click(board, "Show me"), "End");
    expect(shown.content).toContain("**One** wins either way.");
  });

  it("leaves a private board standing when it is played out", async () => {
    const { one } = bot.server();
    const board = await one.type(`/kalah play first:me private:true position:${CAPTURE}`);
    expect(await one.click(await one.click(board, "Hint"), "Show me")).not.toBe(board);
  });

  it.each([
    [{ move: "E", guess: false }, /💡 Try E: extra move/],
    [{ move: "E" }, /💡 Maybe E: extra move/],
    [
      { move: "B", lines: { played: "Fe", better: "Be", proven: false } },
      /💡 My guess: \*\*B\*\* captures 7/,
    ],
  ])("sounds only as certain as it is", async (hint, expected) => {
    const { one } = bot.server();
    advise(hint);
    expect((await one.click(await practice(one, CAPTURE), "Hint")).content).toMatch(expected);
  });

  it("names a win at once", async () => {
    const { one } = bot.server();
    const board = await one.click(await practice(one, "1,0,0,0,0,1/24/2,0,0,0,0,4/16 S"), "Hint");
    expect(board.content).toContain("💡 **F** wins the game!");
  });

  it("keeps back lines that run into a rated game, also if that gets there later", async () => {
    const line = "CFbaDbFBcBdF";
    const start = formatPosition(gameOf({}, "start", line.slice(0, 6)).position);
    advise({ move: "F", lines: { played: "A", better: line.slice(6), proven: false } });
    const table = bot.server();
    const early = await table.three.click(await practice(table.three, start), "Hint");
    const rated = await bot.play(table, await bot.game(table), line);
    expect(await table.three.click(early, "Show me")).toMatchObject(privateTo(table.three, /too close/));
    const late = await table.three.click(await practice(table.three, start), "Hint");
    expect([late.content.includes("Maybe F"), labels(late).includes("Show me")]).toEqual([true, false]);
    await bot.resign(table.two, rated);
  });
});

describe("a wrong hint", () => {
  async function reviewed(one, board) {
    const gameId = gameIdOf(board);
    await resign(bot.club, { gameId, playerId: one.id });
    const review = await one.send(board, `review:${gameId}`);
    const [{ moves }] = await bot.db.select().from(reviews).where(eq(reviews.gameId, gameId));
    return { gameId, review, first: moves[0] };
  }

  async function play(one, board, move) {
    await one.click(board, move);
    while (board.content.includes("is thinking")) await bot.pass(2 * SECOND);
  }

  it("is no mistake of a player who follows it, also after an undo", async () => {
    const { one } = bot.server();
    advise({ move: "F" });
    const board = await one.click(await practice(one, CAPTURE), "Hint");
    await play(one, board, "F");
    await one.more(board, "Undo");
    expect(control(board, "Hint").disabled).toBeFalsy();
    await play(one, board, "F");
    const { gameId, review, first } = await reviewed(one, board);
    expect(first).toMatchObject({ hint: "wrong", mistake: false, best: "B" });
    const OWNED_UP = "Move 1, **F**, was my hint, and I was wrong. **B** was better.";
    expect(review.content).toContain(OWNED_UP);
    expect((await one.send(board, `replay:${gameId}:0`)).content).toContain(OWNED_UP);
    expect((await one.send(board, `retry:${gameId}:0`)).content).toMatch(/Open the review again/);
  });

  it("does not excuse another move that is played after an undo", async () => {
    const { one } = bot.server();
    advise({ move: "B" });
    const board = await one.click(await practice(one, CAPTURE), "Hint");
    await one.click(board, "B");
    await one.more(board, "Undo");
    await play(one, board, "F");
    const { first } = await reviewed(one, board);
    expect([first.mistake, first.hint]).toEqual([true, undefined]);
  });
});
