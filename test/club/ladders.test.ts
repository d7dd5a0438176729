import { expect, it } from "vitest";
import { weekPeriod } from "../../src/club/ladders.js";

it("begins a week on Monday, in UTC", () => {
  expect(["2030-05-05T23:59:59Z", "2030-05-06T00:00:00Z"].map((at) => weekPeriod(Date.parse(at)))).toEqual([
    "week-2030-04-29",
    "week-2030-05-06",
  ]);
});
