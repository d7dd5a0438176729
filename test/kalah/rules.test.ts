import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { otherSeat, STORE, seedsInAll } from "../../src/kalah/board.js";
import { winnerOf } from "../../src/kalah/ending.js";
import { legalMoves, newGame, play } from "../../src/kalah/game.js";
import { formatMoves, formatPosition, parseMoves, parsePosition } from "../../src/kalah/notation.js";
import { allRuleSets } from "../../src/kalah/rules.js";
import { bothHaveMoved, latestTurn, sideToMove } from "../../src/kalah/sides.js";
import { choices, gameOf, playOut } from "../support/games.js";
import { hasReference, referenceLines } from "../support/reference.js";

describe("the specification's examples", () => {
  // biome-ignore format: a table
  it.each([
    [{}, "start", "C", "4,4,0,5,5,5/1/4,4,4,4,4,4/0 S", "ABDEF"],
    [{}, "start", "CF", "4,4,0,5,5,0/2/5,5,5,5,4,4/0 N", "abcdef"],
    [{}, "1,0,0,0,0,2/16/3,0,0,0,5,1/20 S", "A", "0,0,0,0,0,2/22/3,0,0,0,0,1/20 N", "af"],
    [{}, "1,0,0,0,0,2/20/3,0,5,0,0,1/16 S", "A", "0,1,0,0,0,2/20/3,0,5,0,0,1/16 N", "acf"],
    [{ capture: "empty" }, "1,0,0,0,0,2/20/3,0,5,0,0,1/16 S", "A", "0,0,0,0,0,2/21/3,0,5,0,0,1/16 N", "acf"],
    [{}, "13,0,0,0,0,1/10/2,0,0,0,0,4/18 S", "A", "0,1,1,1,1,2/17/3,1,1,1,1,0/18 N", "abcde"],
    [{}, "0,0,0,0,1,15/10/2,0,0,0,0,4/16 S", "F", "1,1,1,1,2,1/12/4,1,1,1,1,5/16 N", "abcdef"],
    [{}, "0,0,0,0,0,1/22/2,0,0,0,0,4/19 S", "F", "0,0,0,0,0,0/23/0,0,0,0,0,0/25 -", "north"],
    [{ leftovers: "uncounted" }, "0,0,0,0,0,1/22/2,0,0,0,0,4/19 S", "F", "0,0,0,0,0,0/23/2,0,0,0,0,4/19 -", "south"],
    [{}, "0,0,0,0,0,2/22/2,0,0,0,0,4/18 S", "F", "0,0,0,0,0,0/23/0,0,0,0,0,0/25 -", "north"],
    [{ ending: "no-move" }, "0,0,0,0,0,2/22/2,0,0,0,0,4/18 S", "F", "0,0,0,0,0,0/23/3,0,0,0,0,4/18 N", "af"],
    [{ ending: "no-move" }, "0,0,0,0,0,2/22/2,0,0,0,0,4/18 S", "Fa", "0,0,0,0,0,0/23/0,0,0,0,0,0/25 -", "north"],
    [{ ending: "feeding" }, "0,0,0,0,0,2/22/2,0,0,0,0,4/18 S", "F", "0,0,0,0,0,0/23/3,0,0,0,0,4/18 N", "f"],
    [{}, "1,0,0,0,0,1/24/2,0,0,0,0,4/16 S", "F", "1,0,0,0,0,0/25/2,0,0,0,0,4/16 -", "south"],
    [{}, "1,0,0,0,0,1/23/2,0,0,0,0,4/17 S", "F", "1,0,0,0,0,0/24/2,0,0,0,0,4/17 S", "A"],
    [{ opening: "pie" }, "start", "C", "4,4,0,5,5,5/1/4,4,4,4,4,4/0 S", "ABDEF"],
    [{ opening: "pie" }, "start", "CF", "4,4,0,5,5,0/2/5,5,5,5,4,4/0 N", "abcdef*"],
    [{ opening: "pie" }, "start", "CF*", "4,4,0,5,5,0/2/5,5,5,5,4,4/0 N", "abcdef"],
    [{ opening: "no-store" }, "start", "", "4,4,4,4,4,4/0/4,4,4,4,4,4/0 S", "ABDEF"],
    [{ opening: "no-repeat" }, "start", "C", "4,4,0,5,5,5/1/4,4,4,4,4,4/0 N", "abcdef"],
  ])("%j from %s, %s gives %s", (rules, position, moves, reached, then) => {
    const game = gameOf(rules, position, moves);
    expect(formatPosition(game.position)).toBe(reached);
    expect(winnerOf(game.position) ?? legalMoves(game).join("")).toBe(then);
  });
});

describe("edge cases of the rules", () => {
  it("allows any move under feeding when none reaches the opponent", () => {
    expect(legalMoves(gameOf({ ending: "feeding" }, "1,0,2,0,0,1/22/0,0,0,0,0,0/22 S"))).toEqual([
      "A",
      "C",
      "F",
    ]);
  });

  it("ends under no-move when the extra move finds an empty row", () => {
    const game = gameOf({ ending: "no-move" }, "0,0,0,0,0,1/22/2,0,0,0,0,4/19 S", "F");
    expect(game.position.turn).toBeNull();
    expect(game.history[0].extraMove).toBe(false);
  });

  it("sweeps when one move makes both a majority and an empty row", () => {
    const game = gameOf({}, "0,0,0,0,0,1/24/2,0,0,0,0,4/17 S", "F");
    expect(formatPosition(game.position)).toBe("0,0,0,0,0,0/25/0,0,0,0,0,0/23 -");
    expect(game.ending).toEqual({
      reason: "empty-row",
      emptyRow: "south",
      leftovers: { south: 0, north: 6 },
      swept: true,
    });
  });

  it("offers the swap once, and not after North has sown", () => {
    expect(play(gameOf({ opening: "pie" }, "start", "CF*"), "*").error).toBe("no-swap");
    expect(play(gameOf({ opening: "pie" }, "start", "CFb"), "*").error).toBe("no-swap");
  });

  it("ignores the opening rule in a game given by a position", () => {
    const game = gameOf({ opening: "no-store" }, "4,4,4,4,4,4/0/4,4,4,4,4,4/0 S");
    expect(legalMoves(game)).toContain("C");
  });

  it("puts the first player on move, as North, after a swap", () => {
    const game = gameOf({ opening: "pie" }, "start", "CF*");
    expect([sideToMove(game), latestTurn(game).side, bothHaveMoved(game)]).toEqual(["first", "second", true]);
    expect(latestTurn(gameOf({ opening: "pie" }, "start", "CF*b")).reports).toHaveLength(1);
  });

  it("reports what a move did", () => {
    expect(gameOf({}, "start", "C").history[0]).toMatchObject({
      sown: [3, 4, 5, 6],
      extraMove: true,
      capture: null,
    });
    const capture = gameOf({}, "1,0,0,0,0,2/16/3,0,0,0,5,1/20 S", "A").history[0];
    expect(capture).toMatchObject({ landing: 1, extraMove: false, capture: { from: 11, seeds: 5 } });
  });
});

describe("all 500 rule sets", () => {
  it("keep every seed, skip the opponent's store, and replay from their notation", () => {
    const sets = allRuleSets();
    expect(new Set(sets.map((rules) => JSON.stringify(rules))).size).toBe(500);
    for (const [seed, rules] of sets.entries()) {
      const property = fc.property(choices, (picks) => {
        const states = playOut(rules, picks);
        for (const [index, game] of states.slice(1).entries()) {
          const report = game.history.at(-1);
          const theirs = STORE[otherSeat(report.seat)];
          const swept = game.ending?.swept ? game.ending.leftovers[otherSeat(report.seat)] : 0;
          if (seedsInAll(game.position.pits) !== 12 * rules.seeds) return false;
          if (game.position.pits[theirs] !== states[index].position.pits[theirs] + swept) return false;
          if (game.position.pits.some((seeds) => seeds < 0)) return false;
        }
        const end = states.at(-1);
        expect(parseMoves(newGame(rules), formatMoves(end)).value.position).toEqual(end.position);
        expect(parsePosition(formatPosition(end.position)).value).toEqual(end.position);
        return true;
      });
      fc.assert(property, { seed, numRuns: 6 });
    }
  });
});

describe.skipIf(!hasReference)("other people's programs", () => {
  it("reach the same positions", () => {
    const lines = referenceLines("moves.jsonl");
    expect(lines.length).toBeGreaterThan(500);
    for (const { rules, position, moves, expect: reached } of lines) {
      expect(formatPosition(gameOf(rules, position, moves).position), `${position} ${moves}`).toBe(reached);
    }
  });
});
