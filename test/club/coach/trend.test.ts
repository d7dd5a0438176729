import { expect, it } from "vitest";
import { trendOf } from "../../../src/club/coach/trend.js";
import { seededRandom } from "../../../src/engine/random.js";

it("needs four games in each half", () => {
  expect(trendOf([90, 90, 90, 90, 10, 10, 10])).toBeNull();
});

it("tells a clear change either way, and leaves out the middle game of an odd number", () => {
  const accuracies = [82, 78, 85, 75, 0, 55, 45, 52, 48];
  expect(trendOf(accuracies)).toEqual({ direction: "up", earlier: 50, recent: 80 });
  expect(trendOf(accuracies.toReversed())).toEqual({ direction: "down", earlier: 80, recent: 50 });
});

it("calls neither one lucky game nor a steady trifle a change", () => {
  expect(trendOf([100, 50, 52, 48, 50, 51, 49, 50]).direction).toBe("level");
  expect(trendOf([51, 51, 51, 51, 50, 50, 50, 50]).direction).toBe("level");
});

it.each([8, 30])(
  "sees a change about one time in twenty in %i games of a player who stays the same",
  (length) => {
    const random = seededRandom(length);
    const trends = Array.from({ length: 2000 }, () =>
      trendOf(Array.from({ length }, () => 30 + 30 * (random() + random()))),
    );
    const share = trends.filter(({ direction }) => direction !== "level").length / trends.length;
    expect(share).toBeGreaterThan(0.03);
    expect(share).toBeLessThan(0.07);
  },
);
