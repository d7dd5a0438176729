import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { DAY } from "../../../src/club/club.js";
import { allPuzzles } from "../../../src/club/puzzles/collection.js";
import { nextPuzzle } from "../../../src/club/puzzles/picking.js";
import { dailyPuzzle, FIRST_DAY, heldPuzzles, numberOf } from "../../../src/club/puzzles/schedule.js";
import { weekdayOf } from "../../../src/club/times/calendar.js";

const CYCLE = 56 * 7;
const puzzles = Array.from({ length: CYCLE }, (_, index) => dailyPuzzle(FIRST_DAY + index));
const onWeekday = (weekday) => puzzles.filter((_, index) => index % 7 === weekday);

/** The chance that somebody who taps houses at random gets through with at most `spare` wrong moves. */
function luck([step, ...rest], spare) {
  if (!step) return 1;
  const choices = Object.keys(step.wrong).length + 1;
  let sum = 0;
  for (let wrong = 0; wrong <= spare && wrong < choices; wrong++) sum += luck(rest, spare - wrong);
  return sum / choices;
}

describe("the daily puzzles", () => {
  it("begin with number 1 on a Monday, and keep their days", () => {
    expect([numberOf(FIRST_DAY), weekdayOf(FIRST_DAY)]).toEqual([1, 0]);
    const ids = puzzles.map(({ id }) => id).join();
    expect(createHash("sha1").update(ids).digest("hex").slice(0, 12)).toBe("c3187eef0ef0");
  });

  it("repeat only after 56 weeks", () => {
    expect(new Set(puzzles).size).toBe(CYCLE);
    expect(dailyPuzzle(FIRST_DAY + CYCLE)).toBe(puzzles[0]);
  });

  it("are harder on each day of the week than on the one before", () => {
    const ratings = (weekday) => onWeekday(weekday).map(({ rating }) => rating);
    for (let weekday = 1; weekday < 7; weekday++)
      expect(Math.min(...ratings(weekday))).toBeGreaterThan(Math.max(...ratings(weekday - 1)));
  });

  it("can seldom be guessed in three tries from Thursday on", () => {
    for (const [weekday, most] of [0.75, 0.6, 0.5, 0.3, 0.22, 0.1, 0.1].entries())
      expect(Math.max(...onWeekday(weekday).map(({ steps }) => luck(steps, 2)))).toBeLessThan(most + 1e-9);
  });

  it("are kept out of the mix from two months before their day until they no longer count", () => {
    const held = heldPuzzles((FIRST_DAY + 10) * DAY);
    expect([...held]).toEqual(puzzles.slice(9, 71));
    const tried = allPuzzles()
      .filter((puzzle) => !held.has(puzzle))
      .map(({ id }) => ({ puzzleId: id, state: "solved", startedAt: 1 }));
    const wish = { theme: null, tried, held, standing: { won: 99, score: 1000 } };
    expect([...held]).not.toContain(
      nextPuzzle(
        wish,
        ({ rating }) => rating,
        () => 0,
      ),
    );
  });
});
