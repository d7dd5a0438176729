import { describe, expect, it } from "vitest";
import { drawDeal } from "../../src/club/games/deals.js";
import { Analyst } from "../../src/engine/analyst.js";
import { Budget } from "../../src/engine/budget.js";
import { housesOf, leadOf } from "../../src/engine/houses.js";
import { chooseMove, chooseTurn, TOP_LEVEL } from "../../src/engine/levels.js";
import { seededRandom } from "../../src/engine/random.js";
import { playAll, replay } from "../../src/kalah/game.js";
import { AVALANCHE } from "../support/avalanche.js";
import { gameOf } from "../support/games.js";
import { hasReference, referenceLines } from "../support/reference.js";

const budget = new Budget((nodes) => nodes / 1000);
const analyst = new Analyst(new Map(), budget);

describe("avalanche", () => {
  it("gives the published +14 for 3 seeds", () => {
    const analysis = analyst.analyse(gameOf({ ...AVALANCHE, seeds: 3 }), { ms: 10_000 });
    expect(analysis).toMatchObject({ value: 14, exact: true });
  });

  it.skipIf(!hasReference)("matches another solver's values", () => {
    const lines = referenceLines("avalanche-values.jsonl");
    expect(lines.length).toBeGreaterThan(30);
    for (const { rules, position, value } of lines)
      expect(analyst.analyse(gameOf(rules, position), { ms: 10_000 }), position).toMatchObject({
        value,
        exact: true,
      });
  });

  it("has levels that each beat the one below, over both seats of the same deals", () => {
    const random = seededRandom(1);
    const { rules } = gameOf({ capture: "avalanche" });
    for (let level = 2; level <= TOP_LEVEL; level++) {
      const deals = level < TOP_LEVEL ? 60 : 20;
      let surplus = 0;
      for (let deal = 0; deal < deals; deal++) {
        const startPosition = drawDeal(rules, random);
        for (const seat of ["south", "north"]) {
          let game = replay({ rules, startPosition });
          while (game.position.turn) {
            const mover = game.position.turn === seat ? level : level - 1;
            game = playAll(game, chooseMove(analyst, game, mover, 30, random));
          }
          surplus += Math.sign(leadOf(game.position, seat));
        }
      }
      expect(surplus / deals / 2, `level ${level}`).toBeGreaterThan(0.1);
    }
  });
});

describe("a whole turn", () => {
  const turnOf = (game, ms) => chooseTurn(analyst, game, TOP_LEVEL, ms, seededRandom(1), () => budget.now());

  it("keeps a won game won, in little more than its time", () => {
    const [start, began] = [gameOf({ capture: "avalanche", seeds: 6 }), budget.now()];
    const after = playAll(start, turnOf(start, 500));
    expect(budget.now() - began).toBeLessThan(600);
    expect(after.history.filter(({ seat }) => seat !== "south")).toEqual([]);
    const { turn } = after.position;
    expect(turn).not.toBe("south");
    // North cannot gain enough to draw.
    const toDraw = 0 - leadOf(after.position, "north");
    budget.setDeadline(Infinity);
    expect(turn ? analyst.prover.test(housesOf(after.position, turn), toDraw, -1).bound : 0).toBeLessThan(
      toDraw,
    );
  });

  it("ends with a swap, although the same seat is to move", () => {
    expect(turnOf(gameOf({ opening: "pie" }, "start", "CF"), 50)).toBe("*");
  });
});
