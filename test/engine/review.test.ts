import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Analyst } from "../../src/engine/analyst.js";
import { readBook } from "../../src/engine/book.js";
import { Budget } from "../../src/engine/budget.js";
import { blankFinding, shareBounds, stepsOf } from "../../src/engine/findings.js";
import { reviewGame, reviewMoves } from "../../src/engine/review.js";
import { turningPoints } from "../../src/engine/story.js";
import { accuracyOf, judgeMoves } from "../../src/engine/verdicts.js";
import { playAll } from "../../src/kalah/game.js";
import { formatMoves } from "../../src/kalah/notation.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { choices, gameOf, playOut } from "../support/games.js";

// Time is counted in nodes, so that nothing here depends on the machine.
const budget = new Budget((nodes) => nodes / 1000);
const now = () => budget.now();
const analyst = new Analyst(readBook(), budget);
const reviewOf = (game, ms) => reviewMoves(analyst, { game, ms }, now);

function expectAgreement(review) {
  for (const [index, move] of review.entries()) {
    const { side, before, after, cost, forced } = move;
    expect(cost).toBeGreaterThanOrEqual(0);
    expect(cost).toBeCloseTo(side === "first" ? before - after : after - before);
    if (forced) expect(cost).toBe(0);
    if (index > 0) expect(review[index - 1]).toMatchObject({ after: before, afterProven: move.beforeProven });
  }
}

describe("a review", () => {
  it("charges a first move its published cost, and names the better one", () => {
    const review = reviewOf(gameOf({}, "start", "A"), 10);
    expect(review).toMatchObject([
      { side: "first", best: "C", before: 8, after: -14, cost: 22, proven: true },
    ]);
    expect([accuracyOf(review, "first"), accuracyOf(review, "second"), turningPoints(review)]).toEqual([
      { percent: 0, proven: true },
      null,
      [0],
    ]);
  });

  it("credits each move to the right player across a swap", () => {
    const review = reviewOf(gameOf({ opening: "pie" }, "start", "CF*"), 10);
    expect(review.map(({ side, after, cost }) => [side, after, cost])).toEqual([
      ["first", 0, 0],
      ["first", -8, 8],
      ["second", -8, 0],
    ]);
  });

  it("counts a head start, with North moving first", () => {
    const [south, north] = ["1,0,0,0,2,1/9/2,0,1,0,0,3/4 S", "2,0,1,0,0,3/4/1,0,0,0,2,1/9 N"];
    const [usual, turned] = [gameOf({}, south, "A"), gameOf({}, north, "a")].map((game) =>
      reviewOf(game, 50),
    );
    expect(turned).toEqual([{ ...usual[0], best: usual[0].best.toLowerCase(), lines: turned[0].lines }]);
    expect(turned[0]).toMatchObject({
      side: "first",
      proven: true,
      before: analyst.analyse(gameOf({}, south), { ms: 50 }).value,
    });
  });

  it("proves that E was best at move 19 of a game where an estimate once preferred C", () => {
    const game = gameOf({}, "start", "CFbaDbFBcBdFDFCFAFDfCeFDAf");
    const { findings } = reviewGame(analyst, { game, ms: 30_000, totalMs: 30_000, from: 18 }, now);
    expect(judgeMoves(game, findings)[18]).toMatchObject({
      best: "E",
      before: 12,
      after: 8,
      cost: 4,
      proven: true,
    });
  });

  it("charges nothing for taking the majority, though another move would gain more if play went on", () => {
    const game = gameOf({}, "0,0,1,0,0,2/24/0,0,9,0,0,1/11 S");
    expect(analyst.analyse(game, { ms: 50 }).best).toBe("C");
    expect(reviewOf(playAll(game, "F"), 50)).toMatchObject([{ wins: true, cost: 0, mistake: false }]);
  });

  it("goes on from its stored progress in short tasks, with a new analyst, and stops within its time", () => {
    const game = playOut({ ...DEFAULT_RULES, seeds: 6 }, [5, 4, 3, 7, 11]).at(-1);
    const task = { game, ms: 20, totalMs: 320 };
    const provenIn = ({ findings }) => judgeMoves(game, findings).filter(({ proven }) => proven).length;
    let progress = reviewGame(new Analyst(new Map(), budget), task, now);
    const first = provenIn(progress);
    const second = new Analyst(new Map(), budget);
    while (!progress.finished) {
      const next = reviewGame(second, { ...task, progress: JSON.parse(JSON.stringify(progress)) }, now);
      expect(next.searchedMs - progress.searchedMs).toBeLessThanOrEqual(21);
      progress = next;
    }
    expect(progress.searchedMs).toBeLessThanOrEqual(321);
    expect(provenIn(progress)).toBeGreaterThan(first);
  });

  it.each([
    {},
    { opening: "pie" },
    { opening: "no-repeat", leftovers: "uncounted", ending: "feeding" },
    { capture: "avalanche" },
  ])("agrees from move to move, and with a longer one in all that it calls proven, under %o", (rules) => {
    const property = fc.property(choices, fc.integer({ min: 1, max: 60 }), (picks, length) => {
      const states = playOut({ ...DEFAULT_RULES, seeds: 3, ...rules }, picks);
      const game = states[length] ?? states.at(-1);
      analyst.prover.table.clear();
      const [short, long] = [reviewOf(game, 8), reviewOf(game, 100)];
      for (const review of [short, long]) {
        expectAgreement(review);
        for (const [index, { best, cost }] of review.entries())
          expect(best === formatMoves(game)[index]).toBe(cost === 0);
      }
      for (const [index, { proven, before, after, cost }] of short.entries())
        if (proven) expect(long[index]).toMatchObject({ before, after, cost });
    });
    fc.assert(property, { seed: 14, numRuns: 3 });
  });
});

describe("an estimate", () => {
  const game = gameOf({ seeds: 6 }, "start", "Bb");
  const steps = stepsOf(game);
  const firm = { steady: true, estimateMs: 250 };
  const judged = (...known) =>
    judgeMoves(
      game,
      shareBounds(
        steps,
        steps.map((step, index) => ({ ...blankFinding(step), ...firm, ...known[index] })),
      ),
    );
  const exactly = (value, best) => ({ lower: value, upper: value, estimate: value, best, solved: true });

  it("is a turning point only if it is large, and two searches of some length name the same move", () => {
    const after = [{ estimate: -3, best: "b" }, { estimate: -3 }];
    const points = (before) => turningPoints(judged({ estimate: 4, best: "A", ...before }, ...after));
    expect(points({})).toEqual([0]);
    expect([{ estimate: 1.5 }, { steady: false }, { estimateMs: 30 }].map(points)).toEqual([[], [], []]);
  });

  it("is no turning point when the loss shows only further on, where it may belong to another move", () => {
    const review = judged({ estimate: 4, best: "A" }, { estimate: 4, best: "b" }, { estimate: -6 });
    expect(review[0]).toMatchObject({ cost: 10, mistake: false });
  });

  it("keeps the value across a move that the search agrees with, or cannot tell from the best", () => {
    const review = judged({ estimate: 3.1, best: "B" }, { estimate: 0.4, best: "c" }, { estimate: 1.2 });
    expect(review).toMatchObject(Array(2).fill({ before: 1, after: 1, cost: 0, proven: false }));
  });

  it("gives way to a proven neighbour, and names no move as better than itself", () => {
    const review = judged(exactly(2, "A"), { estimate: 5.5, best: "b" }, exactly(6));
    expectAgreement(review);
    expect(review).toMatchObject([
      { after: 2, afterProven: false },
      { cost: 4, best: null, proven: false, mistake: false },
    ]);
  });

  it("gives no advice over a loss that may be noise", () => {
    const review = judged(exactly(8, "A"), { estimate: 7.1, best: "b" }, { estimate: 7.1 });
    expect(review[0]).toMatchObject({ cost: 1, best: null, mistake: false });
  });

  it("displaces a proven turning point only if it is much larger", () => {
    const mistake = (cost, proven) => ({ before: 2, after: 2 - cost, cost, proven, mistake: true });
    const points = (cost) =>
      turningPoints([mistake(cost, false), ...[4, 6, 8].map((each) => mistake(each, true))]);
    expect([points(7), points(12)]).toEqual([
      [1, 2, 3],
      [0, 2, 3],
    ]);
  });

  it("counts at once if it is vast, and then outranks smaller proven ones", () => {
    const after = [{ estimate: -38, best: "b" }, { estimate: -38 }];
    const [vast] = judged({ estimate: 30, best: "A", steady: false }, ...after);
    const proven = (cost) => ({ before: 8, after: 8 - cost, cost, proven: true, mistake: true });
    expect(turningPoints([vast, ...[20, 20, 16].map(proven)])).toEqual([0, 1, 2]);
    expect(turningPoints(judged({ estimate: 30, best: "A", estimateMs: 1 }, ...after))).toEqual([]);
  });

  it("makes the accuracy an estimate", () => {
    expect(accuracyOf(judged({ best: "B" }, { best: "b" }, {}), "first")).toEqual({
      percent: 100,
      proven: false,
    });
  });
});
