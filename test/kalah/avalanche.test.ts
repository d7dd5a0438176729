import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { STORE } from "../../src/kalah/board.js";
import { legalMoves, playAll } from "../../src/kalah/game.js";
import { legsOf, pitsAfterLeg } from "../../src/kalah/legs.js";
import { formatPosition } from "../../src/kalah/notation.js";
import { conflictingKeys } from "../../src/kalah/rules.js";
import { AVALANCHE, RICHEST_TURN } from "../support/avalanche.js";
import { choices, gameOf, playOut } from "../support/games.js";
import { hasReference, referenceLines } from "../support/reference.js";

describe("avalanche", () => {
  it("sows on from either row, and reports each relay", () => {
    const game = gameOf({ ...AVALANCHE, seeds: 3 }, "start", "B");
    expect(formatPosition(game.position)).toBe("4,1,5,0,1,5/2/5,1,4,4,4,0/0 N");
    expect(legalMoves(game).join("")).toBe("abcde");
    expect(game.history[0].relays.slice(0, 2)).toEqual([
      { house: 4, seeds: 4 },
      { house: 8, seeds: 4 },
    ]);
  });

  it.each([
    ["captures nothing", "1,0,0,0,0,2/16/3,0,0,0,5,1/20 S", "A", "0,1,0,0,0,2/16/3,0,0,0,5,1/20 N"],
    ["moves again after a relay", "1,0,0,1,1,0/9/1,0,0,0,0,0/9 S", "D", "1,0,0,0,0,1/10/1,0,0,0,0,0/9 S"],
    [
      "stops in the house that a lap emptied",
      "13,0,0,0,0,0/0/1,0,0,0,0,0/9 S",
      "A",
      "1,1,1,1,1,1/1/2,1,1,1,1,1/9 N",
    ],
    ["goes on past an empty row", "0,0,0,0,0,2/9/6,0,0,0,0,0/9 S", "F", "1,1,0,0,0,0/10/0,1,1,1,1,1/9 N"],
  ])("%s", (_name, position, moves, reached) => {
    expect(formatPosition(gameOf(AVALANCHE, position, moves).position)).toBe(reached);
  });

  it("goes only with the default ending and opening", () => {
    const conflicts = (rules) => conflictingKeys(gameOf(rules).rules);
    expect(conflicts({ ...AVALANCHE, seeds: 7, leftovers: "uncounted" })).toEqual([]);
    expect(conflicts({ ...AVALANCHE, ending: "feeding", opening: "pie" })).toEqual(["ending", "opening"]);
    expect(conflicts({ ending: "feeding", opening: "pie" })).toEqual([]);
  });

  it("splits every move into handfuls that add up to it", () => {
    const check = (seeds, picks) => {
      const states = playOut(gameOf({ ...AVALANCHE, seeds, leftovers: "uncounted" }).rules, picks);
      for (const [index, { history, position }] of states.slice(1).entries()) {
        let { pits } = states[index].position;
        for (const leg of legsOf(history[index])) {
          expect(leg.sown).toHaveLength(pits[leg.house]);
          pits = pitsAfterLeg(pits, leg);
        }
        expect(pits).toEqual(position.pits);
      }
    };
    fc.assert(fc.property(fc.integer({ min: 3, max: 7 }), choices, check), { seed: 1, numRuns: 20 });
  });

  it.each([
    [4, 43],
    [5, 54],
  ])("lets the first turn with %i seeds store the published %i", (seeds, stored) => {
    const most = (game) =>
      game.position.turn === "south"
        ? Math.max(...legalMoves(game).map((move) => most(playAll(game, move))))
        : game.position.pits[STORE.south];
    expect(most(gameOf({ ...AVALANCHE, seeds }))).toBe(stored);
  });

  it("lets the first turn with 6 seeds store the published 69", () => {
    expect(new Set(RICHEST_TURN.history.map(({ seat }) => seat))).toEqual(new Set(["south"]));
    expect(RICHEST_TURN.position.pits[STORE.south]).toBe(69);
  });

  it.skipIf(!hasReference)("reaches the same positions as other people's programs", () => {
    const lines = referenceLines("avalanche-moves.jsonl");
    expect(lines.length).toBeGreaterThan(200);
    for (const { rules, position, moves, expect: reached } of lines)
      expect(formatPosition(gameOf(rules, position, moves).position), `${position} ${moves}`).toBe(reached);
  });
});
