import { describe, expect, it } from "vitest";
import { Analyst } from "../../src/engine/analyst.js";
import { bookKey, readBook } from "../../src/engine/book.js";
import { weigh } from "../../src/engine/evidence.js";
import { findHardMoves } from "../../src/engine/hard-moves.js";
import { playedOut, valueOfMove } from "../../src/engine/opening.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { legalMoves, newGame, playAll, replay } from "../../src/kalah/game.js";
import { allRuleSets, DEFAULT_RULES } from "../../src/kalah/rules.js";
import { SIDES, sideToMove } from "../../src/kalah/sides.js";
import { statesOf } from "../../src/kalah/states.js";
import { gamesAtLevel } from "../support/copiers.js";

const analyst = new Analyst(readBook(), undefined, 1);
const hardIn = (played, from = 0) => findHardMoves(analyst, { ...played, ms: Infinity, from }).hard;

function playAtRandom(start, random, moves = Infinity) {
  let game = start;
  while (game.position.turn && game.history.length < moves)
    game = playAll(game, pick(legalMoves(game), random));
  return game;
}

/** Each move's value by the plain rules, with nothing pruned. */
function plainValues(game, known = new Map()) {
  const key = `${game.position.pits} ${game.position.turn}`;
  const valueOfNext = (next) => ({ value: Math.max(...plainValues(next, known)), exact: true });
  if (!known.has(key))
    known.set(
      key,
      legalMoves(game).map((move) => valueOfMove(game, move, valueOfNext).value),
    );
  return known.get(key);
}

describe("a hard move", () => {
  it("is found by just the moves that the plain rules show to be best, and is hard whichever is played", () => {
    const random = seededRandom(1);
    const rated = allRuleSets().filter(({ capture }) => capture !== "avalanche");
    let checked = 0;
    while (checked < 12) {
      const pits = Array.from({ length: 14 }, () => 0);
      for (let seed = 0; seed < 8; seed++) pits[pick([0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12], random)] += 1;
      const start = replay({ rules: pick(rated, random), startPosition: { pits, turn: "south" } });
      const game = playAtRandom(start, random, 2);
      const judged = legalMoves(game).flatMap((move) =>
        hardIn({ game: playAll(game, move), side: sideToMove(game) }, 2),
      );
      if (judged.length === 0) continue;
      const values = plainValues(playedOut(game));
      expect(judged.map(({ found }) => found)).toEqual(values.map((value) => value === Math.max(...values)));
      expect(judged.filter(({ found }) => found).length).toBeLessThanOrEqual(values.length / 2);
      checked += 1;
    }
  });

  it("is the same however the work is cut up, and whatever was searched before", () => {
    const [played] = gamesAtLevel(3, 1);
    const other = new Analyst(readBook(), undefined, 2);
    const inPieces = [];
    let tasks = 0;
    for (let from = 0; from !== null; tasks++) {
      hardIn({ game: playAtRandom(newGame(DEFAULT_RULES), seededRandom(tasks), 8), side: "first" });
      const { hard, next } = findHardMoves(other, { ...played, ms: 0, from });
      inPieces.push(...hard);
      from = next;
    }
    expect(tasks).toBeGreaterThan(5);
    expect(inPieces).not.toEqual([]);
    expect(inPieces).toEqual(hardIn(played));
  });

  it("is never in the opening", () => {
    for (let seed = 0; seed < 20; seed++) {
      const game = playAtRandom(newGame({ ...DEFAULT_RULES, seeds: 5 }), seededRandom(seed), 6);
      expect(SIDES.flatMap((side) => hardIn({ game, side }))).toEqual([]);
    }
  });

  it("is the player's own after a pie swap", () => {
    const swapped = playAll(newGame({ ...DEFAULT_RULES, opening: "pie" }), "A*");
    const game = playAtRandom(swapped, seededRandom(1));
    const own = statesOf(game).filter((state) => state.position.turn === "south");
    const positions = hardIn({ game, side: "second" }).map(({ position }) => position);
    expect(positions).not.toEqual([]);
    expect(own.map(bookKey)).toEqual(expect.arrayContaining(positions));
  });
});

describe("the evidence", () => {
  const moves = (found, hard) =>
    Array.from({ length: hard }, (_, index) => ({ position: `${index}`, found: index < found }));

  it.each([
    [6, "far-more"],
    [4, "usual"],
  ])("on ten games at level %i reads %s", (level, reading) => {
    expect(weigh(gamesAtLevel(level, 10).map((played) => hardIn(played))).reading).toBe(reading);
  });

  it.each([
    [9, 9, "too-few"],
    [8, 10, "usual"],
    [9, 10, "far-more"],
    [23, 40, "usual"],
    [24, 40, "far-more"],
    [0, 40, "usual"],
  ])("of %i found in %i reads %s", (found, hard, reading) => {
    expect(weigh([moves(found, hard)])).toEqual({ games: 1, found, hard, reading });
  });

  it("counts a position only the first time that the player met it", () => {
    const [latest, earliest] = [moves(12, 12), moves(3, 12)];
    expect(weigh([latest, latest, earliest])).toEqual({ games: 3, found: 3, hard: 12, reading: "usual" });
  });
});
