import { describe, expect, it } from "vitest";
import { Analyst } from "../../src/engine/analyst.js";
import { Budget } from "../../src/engine/budget.js";
import { blankFinding, shareBounds, stepsOf } from "../../src/engine/findings.js";
import { reviewGame, reviewMoves } from "../../src/engine/review.js";
import { bestFind, decidingMove } from "../../src/engine/story.js";
import { judgeMoves } from "../../src/engine/verdicts.js";
import { reasonFor } from "../../src/kalah/reasons/reasons.js";
import { statesOf } from "../../src/kalah/states.js";
import { gameOf } from "../support/games.js";

const budget = new Budget((nodes) => nodes / 1000);
const now = () => budget.now();
const analyst = new Analyst(new Map(), budget);

/** The verdicts on South's A, North's a, South's B and so on, given South's proven margin in each position. */
function judged(...values) {
  const game = gameOf({ seeds: 7 }, "start", "AaBb".slice(0, values.length - 1));
  const steps = stepsOf(game);
  const findings = steps.map((step, index) => {
    const value = values[index];
    const best = step.sign > 0 ? "F" : "f";
    return { ...blankFinding(step), lower: value, upper: value, estimate: value, best, solved: true };
  });
  return { game, moves: judgeMoves(game, shareBounds(steps, findings)) };
}

describe("a mistake", () => {
  it.each([
    ["gives up a win", 2, 0, true],
    ["gives up a draw by one seed", 0, -1, true],
    ["loses much in a close game", -2, -10, true],
    ["loses little in a lost game", -2, -6, false],
    ["keeps a won game won", 14, 2, false],
    ["is made in a hopeless game", -14, -30, false],
  ])("if the move %s (%i to %i): %s", (_what, before, after, mistake) => {
    expect(judged(before, after).moves[0]).toMatchObject({ cost: before - after, mistake });
  });
});

describe("the deciding move", () => {
  it.each([
    ["the loser's last that gave up a game not yet lost, however small", [8, -20, 2, -2, -2], 2],
    ["not a larger one in a game already lost", [2, -2, -2, -30, -30], 0],
    ["the one that gave up the draw, after the one that gave up the win", [4, 0, 0, -2, -2], 2],
    ["in a draw, the last that gave up a win", [4, -4, 0, 0, 0], 1],
    ["none, if the loser never had a chance", [8, 8, 20, 20, 30], null],
  ])("is %s", (_what, values, index) => {
    const { game, moves } = judged(...values);
    expect(decidingMove(game, moves)).toBe(index);
  });

  it("is not named if a hidden move may be the one", () => {
    const { game, moves } = judged(2, -2, -2, -2, -2);
    expect([decidingMove(game, moves), decidingMove(game, moves.with(2, null))]).toEqual([0, null]);
  });

  it("may be the last but one, and comes with its lines", () => {
    const game = gameOf({}, "start", "CEdDafAFbEfcDFaBdBfDbFAeBcAfAa");
    const { findings } = reviewGame(analyst, { game, ms: 2000, totalMs: 2000, from: 24 }, now);
    const moves = judgeMoves(game, findings);
    expect(decidingMove(game, moves)).toBe(28);
    expect(reasonFor(statesOf(game)[28], moves[28].lines)).toMatchObject({ kind: "capture", seeds: 4 });
  });
});

describe("the best find", () => {
  it("is a move that kept the win where the tempting one lost it, and never a mistake", () => {
    const findIn = (move) => {
      const game = gameOf({}, "0,0,0,1,1,0/18/0,3,2,4,4,1/14 S", move);
      return bestFind(game, reviewMoves(analyst, { game, ms: 4000 }, now), "first");
    };
    expect([findIn("E"), findIn("D")]).toEqual([0, null]);
  });
});
