import { expect, it } from "vitest";
import { lackOf } from "../../../src/club/ratings/places.js";

it.each([
  ["season-1", 1, 0, 0, 0, 4],
  ["season-1", 1, 1, 2, 0, 1],
  ["season-1", 0, 0, 5, 0, 0],
  ["season-1", 11, 0, 5, 0, 0],
  ["season-1", 5, 0, 0, 5, 5],
  ["season-1", 5, 0, 1, 2, 1],
  ["puzzles", 0, 0, 5, 0, 5],
  ["puzzles", 4, 0, 9, 0, 1],
  ["puzzles", 5, 0, 0, 0, 0],
  ["week-2030-04-29", 0, 0, 9, 0, 1],
  ["week-2030-04-29", 0, 1, 0, 0, 0],
  ["month-2030-05", 1, 0, 0, 0, 0],
])(
  "on %s, %i-%i-%i with %i short games lacks %i for a place",
  (period, won, drawn, lost, shortGames, lack) => {
    expect(lackOf({ period, won, drawn, lost, shortGames })).toBe(lack);
  },
);
