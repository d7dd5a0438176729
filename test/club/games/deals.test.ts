import { describe, expect, it } from "vitest";
import { firstTurnWins, replyWinChance } from "../../../scripts/deals/avalanche.js";
import { drawDeal, MAX_DEAL_MARGIN, readDeals } from "../../../src/club/games/deals.js";
import { allTiles, tileName } from "../../../src/discord/ui/art/tiles.js";
import { gridTiles } from "../../../src/discord/ui/board-layout.js";
import { seededRandom } from "../../../src/engine/random.js";
import { seedsInAll } from "../../../src/kalah/board.js";
import { newGame, replay } from "../../../src/kalah/game.js";
import { DEFAULT_RULES, RULE_OPTIONS } from "../../../src/kalah/rules.js";
import { dealtStart, MAX_START_SEEDS } from "../../../src/kalah/setup.js";
import { gameOf } from "../../support/games.js";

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

  it("for avalanche are ranked by how often North can win in reply", () => {
    const chance = (position, enough?) => replyWinChance(gameOf({ capture: "avalanche" }, position), enough);
    expect(chance("1,0,0,0,0,0/2/1,0,0,0,0,1/5 S")).toBe(1);
    expect(chance("1,0,0,0,0,0/5/1,0,0,0,0,1/2 S")).toBe(0);
    const start = "1,8,2,4,7,2/0/1,8,2,4,7,2/0 S";
    expect(chance(start)).toBeGreaterThan(0.01);
    expect([chance(start, 0.01), chance(start, 1)]).toEqual([0.01, chance(start)]);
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
  const { position, ...game } = newGame(DEFAULT_RULES);
  const full = { ...game, position: { ...position, pits: position.pits.map(() => seeds) } };
  const needed = gridTiles(full, "south").flat();
  expect(allTiles().map(tileName)).toEqual(expect.arrayContaining(needed.map(tileName)));
});
