import { describe, expect, it } from "vitest";
import { firstTurnWins } from "../../../scripts/deals/avalanche.js";
import { drawDeal, MAX_DEAL_MARGIN, readDeals } from "../../../src/club/games/deals.js";
import { allTiles, tileName } from "../../../src/discord/ui/art/tiles.js";
import { seededRandom } from "../../../src/engine/random.js";
import { seedsInAll } from "../../../src/kalah/board.js";
import { newGame, replay } from "../../../src/kalah/game.js";
import { DEFAULT_RULES, RULE_OPTIONS } from "../../../src/kalah/rules.js";
import { dealtStart, MAX_START_SEEDS } from "../../../src/kalah/setup.js";

const { shuffled, avalanche } = readDeals();

function expectUneven(rows, seeds) {
  expect(new Set(rows.map(String)).size).toBeGreaterThanOrEqual(100);
  const isUneven = (row) => row.length === 6 && seedsInAll(row) === 6 * seeds && new Set(row).size > 1;
  expect(rows.filter((row) => !isUneven(row))).toEqual([]);
}

describe("the deals", () => {
  it("for shuffled are near even, and favour neither side on the whole", () => {
    expectUneven(
      shuffled.map(({ row }) => row),
      4,
    );
    const values = shuffled.map(({ value }) => value);
    expect(Math.max(...values.map(Math.abs))).toBeLessThanOrEqual(MAX_DEAL_MARGIN);
    expect(Math.abs(seedsInAll(values) / values.length)).toBeLessThan(0.25);
  });

  it.each(RULE_OPTIONS.seeds)("for avalanche with %i seeds cannot be won in the first turn", (seeds) => {
    const rules = { ...DEFAULT_RULES, capture: "avalanche", seeds };
    expectUneven(avalanche[seeds], seeds);
    const won = avalanche[seeds].filter((row) =>
      firstTurnWins(replay({ rules, startPosition: dealtStart(row) })),
    );
    expect(won).toEqual([]);
    expect(firstTurnWins(newGame({ ...rules, seeds: 4 }))).toBe(true);
  });

  it("come again only when all have been used", () => {
    const [used, random] = [[], seededRandom(1)];
    for (let draw = 0; draw <= shuffled.length; draw++) used.push(drawDeal(DEFAULT_RULES, random, used));
    expect(new Set(used.slice(0, -1).map(({ pits }) => pits.join())).size).toBe(shuffled.length);
    expect(used.slice(0, -1)).toContainEqual(used.at(-1));
  });
});

it("the largest start has a tile for all its seeds in one pit", () => {
  const seeds = MAX_START_SEEDS;
  const needed = [
    { kind: "house", seeds, mark: null },
    { kind: "store", seat: "north", seeds },
  ];
  expect(allTiles().map(tileName)).toEqual(expect.arrayContaining(needed.map(tileName)));
});
