import { describe, expect, it } from "vitest";
import { Analyst } from "../../src/engine/analyst.js";
import { readBook } from "../../src/engine/book.js";
import { Budget } from "../../src/engine/budget.js";
import { accuracyOf, reviewGame, turningPoints } from "../../src/engine/review.js";
import { gameOf } from "../support/games.js";

// Time is counted in nodes, so that nothing here depends on the machine.
const budget = new Budget((nodes) => nodes / 1000);
const analyst = new Analyst(readBook(), budget);

describe("a review", () => {
  it("charges a first move its published cost, and names the better one", () => {
    const review = reviewGame(analyst, { game: gameOf({}, "start", "A"), ms: 10 });
    expect(review).toEqual([
      { side: "first", best: "C", forced: false, before: 8, after: -14, cost: 22, proven: true },
    ]);
    expect([accuracyOf(review, "first"), accuracyOf(review, "second"), turningPoints(review)]).toEqual([
      0,
      null,
      [0],
    ]);
  });

  it("credits each move to the right player across a swap", () => {
    const review = reviewGame(analyst, { game: gameOf({ opening: "pie" }, "start", "CF*"), ms: 10 });
    expect(review.map(({ side, after, cost }) => [side, after, cost])).toEqual([
      ["first", 0, 0],
      ["first", -8, 8],
      ["second", -8, 0],
    ]);
  });
});
