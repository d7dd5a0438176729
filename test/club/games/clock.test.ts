import { describe, expect, it } from "vitest";
import { formatClock, parseClock } from "../../../src/club/games/clock.js";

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
