import { describe, expect, it } from "vitest";
import { formatClock, parseClock } from "../../src/club/clock.js";
import { weekPeriod } from "../../src/club/ladders.js";
import { parseStart } from "../../src/club/start-time.js";
import { loginDelay } from "../../src/discord/logins.js";

describe("a clock", () => {
  it.each([
    ["5+3", "5+3"],
    [" 5 + 3 ", "5+3"],
    ["5|3", "5+3"],
    ["５＋３", "5+3"],
    ["0.25+0", "0.25+0"],
    [".5+1", "0.5+1"],
    ["0,5+0", "0.5+0"],
    ["½+0", "0.5+0"],
    ["90s", "1.5m"],
    ["1w", "7d"],
    ["10m", "10m"],
    ["10 Minutes", "10m"],
    ["12H", "12h"],
    ["1.5h", "90m"],
    ["1h 30m", "90m"],
    ["3d", "3d"],
    ["1 day a move", "1d"],
    ["48h/move", "2d"],
  ])("reads %j as %s", (typed, clock) => {
    expect(formatClock(parseClock(typed))).toBe(clock);
  });

  it.each([
    "",
    "5",
    "fast",
    "0+0",
    "0.2+5",
    "181+0",
    "5+181",
    "-5+3",
    "5+",
    "30s",
    "0.5m",
    "22d",
    "1e3m",
    "5+3+1",
    "10m please",
  ])("refuses %j", (typed) => {
    expect(parseClock(typed)).toBeNull();
  });
});

describe("a start time", () => {
  const now = Date.parse("2030-05-01T12:00:00Z");

  it.each([
    ["30m", "05-01T12:30"],
    ["in 2 hours", "05-01T14:00"],
    ["20:00", "05-01T20:00"],
    ["8pm", "05-01T20:00"],
    ["tomorrow 12:30 AM", "05-02T00:30"],
    ["9:15 UTC", "05-02T09:15"],
    ["20:00 +02:00", "05-01T18:00"],
    ["20:00 UTC-5", "05-02T01:00"],
    ["2030-05-03 08:00", "05-03T08:00"],
    ["2030-05-03T08:00:00Z", "05-03T08:00"],
    [`<t:${now / 1000 + 3600}:F>`, "05-01T13:00"],
  ])("reads %j", (typed, instant) => {
    expect(parseStart(typed, now)).toBe(Date.parse(`2030-${instant}Z`));
  });

  it.each(["soon", "25:00", "2030-04-30 20:00", "2030-04-32 20:00", "31d", "0m"])("refuses %j", (typed) => {
    expect(parseStart(typed, now)).toBeNull();
  });
});

it("begins a week on Monday, in UTC", () => {
  expect(["2030-05-05T23:59:59Z", "2030-05-06T00:00:00Z"].map((at) => weekPeriod(Date.parse(at)))).toEqual([
    "week-2030-04-29",
    "week-2030-05-06",
  ]);
});

it.each([1, 16, 100])("leaves logins to spare after a whole day of crashing with %i shards", (shards) => {
  const limit = { total: 1000, remaining: 1000, reset_after: 86_400_000 };
  expect(loginDelay(limit, shards)).toBe(0);
  for (
    limit.reset_after -= 1000;
    limit.reset_after > 0;
    limit.reset_after -= 1000 + loginDelay(limit, shards)
  )
    limit.remaining -= shards;
  expect(limit.remaining).toBeGreaterThanOrEqual(10);
});
