import { readdirSync, statSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readRequest } from "../../src/cli/commands/analyse/request.js";
import { Analyst } from "../../src/engine/analyst.js";
import { readBook } from "../../src/engine/book.js";
import { Budget } from "../../src/engine/budget.js";
import { evaluate, FEATURE_COUNT, listFeatures } from "../../src/engine/evaluation.js";
import {
  CHILD_SIZE,
  expand,
  GAIN,
  HOUSE,
  housesOf,
  leadOf,
  SIGN,
  seedsInPlay,
  variantOf,
} from "../../src/engine/houses.js";
import { chooseMove, TOP_LEVEL } from "../../src/engine/levels.js";
import { playedOut } from "../../src/engine/opening.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { evenStart } from "../../src/kalah/board.js";
import { winnerOf } from "../../src/kalah/ending.js";
import { legalMoves, newGame, playAll, replay } from "../../src/kalah/game.js";
import { allRuleSets, DEFAULT_RULES } from "../../src/kalah/rules.js";
import { seatOf, sideToMove } from "../../src/kalah/sides.js";
import { choices, gameOf, playOut } from "../support/games.js";
import { hasReference, referenceLines } from "../support/reference.js";

// Time is counted in nodes, so that nothing here depends on the machine.
const budget = new Budget((nodes) => nodes / 1000);
const analyst = new Analyst(readBook(), budget);
const VARIANTS = [
  ...new Map(
    allRuleSets().map((rules) => [variantOf(rules), { ...rules, opening: "free", finish: "play-out" }]),
  ).values(),
];

/** The final margin of the side to move, using only src/kalah and none of the engine. */
function minimax(game, known = new Map()) {
  const side = sideToMove(game);
  const key = `${game.position.pits} ${game.position.turn} ${game.stage}`;
  if (!known.has(key))
    known.set(key, Math.max(...legalMoves(game).map((move) => valueAfter(game, move, side, known))));
  return known.get(key);
}

function valueAfter(game, move, side, known) {
  const next = playAll(game, move);
  if (!next.position.turn) return leadOf(next.position, seatOf(next, side));
  return sideToMove(next) === side ? minimax(next, known) : 0 - minimax(next, known);
}

const scattered = (least, most) =>
  fc
    .array(fc.constantFrom(0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12), {
      minLength: least,
      maxLength: most,
      size: "max",
    })
    .map((seeds) => Array.from({ length: 14 }, (_, pit) => seeds.filter((each) => each === pit).length));

describe("the fast move generator", () => {
  function agrees(game) {
    const { turn } = game.position;
    if (!turn) return;
    const stack = new Int32Array(6 * CHILD_SIZE);
    const children = [];
    for (
      let at = 0, end = expand(variantOf(game.rules), stack, 0, ...housesOf(game.position, turn));
      at < end;
      at += CHILD_SIZE
    ) {
      children.unshift([
        stack[at + HOUSE],
        stack[at + GAIN],
        stack[at + SIGN],
        stack[at + SIGN] ? [...stack.slice(at, at + 4)] : null,
      ]);
    }
    const expected = legalMoves(game).map((move) => {
      const { position } = playAll(game, move);
      const sign = position.turn ? (position.turn === turn ? 1 : -1) : 0;
      const gain = leadOf(position, turn) - leadOf(game.position, turn);
      return [
        "abcdef".indexOf(move.toLowerCase()),
        gain,
        sign,
        position.turn && housesOf(position, position.turn),
      ];
    });
    expect(children).toEqual(expected);
  }

  it("agrees with the plain rules through whole games of every variant", () => {
    const games = fc.property(
      fc.constantFrom(...VARIANTS),
      fc.integer({ min: 3, max: 7 }),
      choices,
      (rules, seeds, picks) => {
        for (const game of playOut({ ...rules, seeds }, picks)) agrees(game);
      },
    );
    fc.assert(games, { seed: 1, numRuns: 300 });
  });

  it("agrees on laps, on crowded houses and on empty rows", () => {
    const house = fc.oneof(fc.constant(0), fc.constant(0), fc.nat(3), fc.nat(15));
    const positions = fc.property(
      fc.constantFrom(...VARIANTS),
      fc.array(house, { minLength: 14, maxLength: 14 }),
      fc.nat(5),
      fc.nat(70),
      (rules, pits, at, heap) =>
        agrees(replay({ rules, startPosition: { pits: pits.with(at, heap), turn: "south" } })),
    );
    fc.assert(positions, { seed: 2, numRuns: 3000 });
  });

  it("is evaluated by exactly the weights that training changes", () => {
    const weights = analyst.weightsFor({ rules: DEFAULT_RULES });
    const features = new Int32Array(FEATURE_COUNT);
    const same = fc.property(scattered(10, 84), (pits) => {
      const houses = housesOf({ pits }, "south");
      listFeatures(features, houses, 0, seedsInPlay(houses));
      expect(evaluate(weights, ...houses, seedsInPlay(houses))).toBe(
        features.reduce((sum, index) => sum + weights[index], 0),
      );
    });
    fc.assert(same, { seed: 3 });
  });
});

describe("proofs", () => {
  it.each(VARIANTS)("equal plain minimax with $capture capture, $ending, $leftovers", (rules) => {
    const known = new Map();
    const proven = fc.property(scattered(2, 8), (pits) => {
      const game = replay({ rules, startPosition: { pits, turn: "north" } });
      if (!game.position.turn) return;
      const { value, exact, best } = analyst.analyse(game, { ms: 50 });
      expect({ value, exact }).toEqual({ value: minimax(game, known), exact: true });
      expect(valueAfter(game, best, sideToMove(game), known)).toBe(value);
    });
    fc.assert(proven, { seed: 4, numRuns: 40 });
  });

  it.each(["pie", "no-store", "no-repeat"])("follow the %s opening, the swap included", (opening) => {
    const rules = { ...DEFAULT_RULES, opening, finish: "play-out" };
    const proven = fc.property(scattered(3, 5), (seeds) => {
      const pits = seeds.with(0, 1).with(5, 1).with(4, 2).with(9, 1);
      for (
        let game = { ...newGame(rules), position: { pits, turn: "south" } };
        game.position.turn && game.stage !== "open";
      ) {
        const { value, exact, best } = analyst.analyse(game, { ms: 100 });
        expect({ value, exact }).toEqual({ value: minimax(game), exact: true });
        expect(valueAfter(game, best, sideToMove(game), new Map())).toBe(value);
        game = playAll(game, legalMoves(game)[0]);
      }
    });
    fc.assert(proven, { seed: 5, numRuns: 12 });
  });

  it("are right with more than 31 seeds in a house", () => {
    const game = gameOf({ finish: "play-out" }, "0,0,0,0,1,1/5/40,0,0,0,0,1/1 S");
    const small = gameOf({ finish: "play-out" }, "0,0,0,0,0,1/5/40,0,0,0,0,1/1 S");
    expect(analyst.analyse(small, { ms: 60_000 })).toMatchObject({ value: -36, exact: true });
    expect(analyst.analyse(game, { ms: 1 }).exact).toBe(false);
  });

  it("are right a second time with a gain too large for the table", () => {
    const game = gameOf({ finish: "play-out" }, "0,0,0,0,0,1/0/11,11,11,11,11,10/0 S");
    for (const _ of [1, 2])
      expect(analyst.analyse(game, { ms: 8e7 })).toMatchObject({ value: -64, exact: true });
  });

  it("never call a value exact that a longer search contradicts, and keep to the time", () => {
    const random = seededRandom(6);
    const other = new Analyst(new Map(), new Budget((nodes) => nodes / 1000));
    const seen = new Set();
    for (let round = 0; round < 60; round++) {
      let game = playedOut(newGame(pick(VARIANTS, random)));
      while (game.position.turn && seedsInPlay(housesOf(game.position, "south")) > 21)
        game = playAll(game, pick(legalMoves(game), random));
      if (!game.position.turn) continue;
      const [start, ms] = [budget.now(), 1 + random() * 5];
      const quick = analyst.analyse(game, { ms });
      expect(budget.now() - start).toBeLessThan(ms + 0.2);
      seen.add(quick.exact);
      if (quick.exact)
        expect(other.analyse(game, { ms: 60_000 })).toMatchObject({ value: quick.value, exact: true });
    }
    expect([...seen].sort()).toEqual([false, true]);
  });

  it.each(["standard", "empty"])(
    "give the published +2 for 3 seeds with %s capture, without the book",
    (capture) => {
      expect(analyst.analyse(gameOf({ seeds: 3, capture }), { ms: 5000 })).toMatchObject({
        value: 2,
        exact: true,
      });
    },
  );

  it.skipIf(!hasReference)("match other solvers' values, with up to 28 seeds in play", () => {
    const cases = referenceLines("values.jsonl")
      .map((line) => ({ game: readRequest(line).value.game, value: line.value }))
      .filter(({ game }) => seedsInPlay(housesOf(game.position, "south")) <= 28);
    expect(cases.length).toBeGreaterThan(30);
    for (const { game, value } of cases)
      expect(analyst.analyse(game, { ms: 1000 })).toMatchObject({ value, exact: true });
  });
});

describe("the book", () => {
  it("holds the published value of every first turn with 4 seeds", () => {
    const published = { A: -14, B: -10, CA: -6, CB: 0, CD: 2, CE: 4, CF: 8, D: -2, E: -8, F: 4 };
    for (const [moves, value] of Object.entries(published)) {
      expect(analyst.analyse(gameOf({}, "start", moves), { ms: 1 })).toMatchObject({
        value: 0 - value,
        exact: true,
      });
    }
    expect(analyst.analyse(gameOf(), { ms: 1 })).toMatchObject({ best: "C", value: 8, exact: true });
    expect(analyst.analyse(gameOf({ capture: "empty" }), { ms: 1 })).toMatchObject({
      value: 10,
      exact: true,
    });
  });

  it("opens evenly under the pie rule, and swaps a strong opening", () => {
    expect(analyst.analyse(gameOf({ opening: "pie" }, "start", "C"), { ms: 1 })).toMatchObject({
      best: "B",
      value: 0,
      exact: true,
    });
    expect(analyst.analyse(gameOf({ opening: "pie" }, "start", "CF"), { ms: 1 })).toMatchObject({
      best: "*",
      value: 8,
    });
  });

  it("ships with the evaluations and the puzzles within 5 MB", () => {
    const folder = new URL("../../assets/", import.meta.url);
    const bytes = readdirSync(folder, { recursive: true }).reduce(
      (sum, name) => sum + statSync(new URL(name, folder)).size,
      0,
    );
    expect(bytes).toBeLessThan(5_000_000);
  });
});

describe("the levels", () => {
  const random = seededRandom(8);
  function playLevels(rules, south, north, ms) {
    let game = newGame(rules);
    while (game.position.turn)
      game = playAll(
        game,
        chooseMove(analyst, game, game.position.turn === "south" ? south : north, ms, random),
      );
    return game;
  }

  it("finish a legal game under each of the 500 rule sets", () => {
    for (const [index, rules] of allRuleSets().entries()) {
      expect(
        playLevels(rules, 1 + (index % TOP_LEVEL), 1 + ((index >> 3) % TOP_LEVEL), 0.2).ending,
      ).not.toBeNull();
    }
  });

  it("each beat the one below", () => {
    for (let level = 2; level < TOP_LEVEL; level++) {
      const wins = Array.from({ length: 60 }, (_, game) =>
        game % 2
          ? winnerOf(playLevels(DEFAULT_RULES, level, level - 1).position) === "south"
          : winnerOf(playLevels(DEFAULT_RULES, level - 1, level).position) === "north",
      );
      expect(wins.filter(Boolean).length).toBeGreaterThan(38);
    }
  });

  it("win every default game at the top level when moving first", () => {
    for (let game = 0; game < 6; game++)
      expect(winnerOf(playLevels(DEFAULT_RULES, TOP_LEVEL, 5, 1000).position)).toBe("south");
  });

  it("vary their play, at the top level too", () => {
    for (const level of [2, 5, TOP_LEVEL]) {
      const lines = Array.from({ length: 8 }, () => {
        let game = replay({ rules: DEFAULT_RULES, startPosition: evenStart(6) });
        while (game.history.length < 8) game = playAll(game, chooseMove(analyst, game, level, 10, random));
        return String(game.position.pits);
      });
      expect(new Set(lines).size).toBeGreaterThan(2);
    }
  });
});
