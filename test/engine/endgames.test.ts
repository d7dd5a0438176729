import {
  copyFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Analyst } from "../../src/engine/analyst.js";
import { Budget } from "../../src/engine/budget.js";
import { Endgames, PATIENCE_MS, RULES_WITH_TABLES } from "../../src/engine/endgames/endgames.js";
import { layerFile } from "../../src/engine/endgames/files.js";
import { fillTable } from "../../src/engine/endgames/fill.js";
import {
  baseGain,
  codeAt,
  filledSeeds,
  HIGHEST_CODE,
  indexOf,
  LOWEST_CODE,
  newTable,
} from "../../src/engine/endgames/table.js";
import { housesOf } from "../../src/engine/houses.js";
import { EnginePool } from "../../src/engine/pool.js";
import { seededRandom } from "../../src/engine/random.js";
import { seedsInRow } from "../../src/kalah/board.js";
import { replay } from "../../src/kalah/game.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { gameOf } from "../support/games.js";

const newAnalyst = () => new Analyst(new Map(), new Budget((nodes) => nodes / 1000), 1);

function filled(variant, seeds, options = { folder: null }) {
  const table = newTable(variant, seeds);
  fillTable(table, options);
  return table;
}

/** Both rows have a seed. Seeds fall in heaps, since those give the gains that are furthest from the usual. */
function randomGame(rules, seeds, random) {
  const pits = Array(14).fill(0);
  const house = (row) => 7 * row + Math.floor(random() * 6);
  pits[house(0)] += 1;
  pits[house(1)] += 1;
  for (let left = seeds - 2; left > 0; ) {
    const heap = Math.ceil(random() ** 2 * left);
    pits[house(random() < 0.5 ? 0 : 1)] += heap;
    left -= heap;
  }
  return replay({ rules: { ...rules, finish: "play-out" }, startPosition: { pits, turn: "south" } });
}

describe.each(RULES_WITH_TABLES)("an endgame table for $capture capture", async (rules) => {
  const [table] = (await new Endgames({ rules: [rules], seeds: 14, folder: null }).complete()).tables;
  const plain = newAnalyst();
  const solve = (analyst, game) => analyst.analyse(game, { ms: 1e6 });

  it("holds the gain that the prover finds without it, or a true bound on it", () => {
    const random = seededRandom(1);
    let bounds = 0;
    for (let round = 0; round < 6000; round++) {
      const game = randomGame(
        rules,
        round < 500 ? 2 + (round % (table.capacity - 1)) : table.capacity,
        random,
      );
      const [mine, theirs] = ["south", "north"].map((seat) => seedsInRow(game.position.pits, seat));
      const code = codeAt(table.codes, indexOf(...housesOf(game.position, "south"), mine, theirs));
      const steps = (solve(plain, game).value - baseGain(mine, theirs)) / 2;
      expect(code, String(game.position.pits)).toBe(Math.max(LOWEST_CODE, Math.min(HIGHEST_CODE, steps)));
      if (steps !== code) bounds += 1;
    }
    // Avalanche's table is too small to hold a gain that far from the usual.
    expect(bounds > 0).toBe(rules.capture !== "avalanche");
  });

  it("gives the same proofs, in fewer nodes", () => {
    const budgets = [0, 1].map(() => new Budget((nodes) => nodes / 1000));
    const [without, helped] = budgets.map((budget) => new Analyst(new Map(), budget, 1));
    helped.endgames = { tables: [table] };
    const random = seededRandom(2);
    for (let round = 0; round < 200; round++) {
      const game = randomGame(rules, 10 + (round % 16), random);
      expect(solve(helped, game)).toMatchObject({ value: solve(without, game).value, exact: true });
    }
    expect(budgets[1].nodes).toBeLessThan(budgets[0].nodes / 2);
  });

  it("is not used for other rules", () => {
    const helped = newAnalyst();
    helped.endgames = { tables: [table] };
    const random = seededRandom(3);
    const capture = rules.capture === "avalanche" ? "standard" : "avalanche";
    for (const other of [
      { capture: "standard", ending: "no-move" },
      { leftovers: "uncounted" },
      { capture },
    ]) {
      for (let round = 0; round < 20; round++) {
        const game = randomGame({ ...rules, ...other }, 12, random);
        expect(solve(helped, game).value).toBe(solve(plain, game).value);
      }
    }
  });
});

it("gives each rule set a table of its own size, or none", () => {
  const { tables } = new Endgames({ rules: RULES_WITH_TABLES, seeds: [0, 5, 22], folder: null });
  expect(tables).toMatchObject([
    { variant: 1, capacity: 5 },
    { variant: 8, capacity: 13 },
  ]);
});

describe("the cached tables", () => {
  let folder = "";
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), "kalah-endgames-"));
  });
  afterEach(() => rmSync(folder, { recursive: true, force: true }));
  const fresh = Buffer.from(filled(0, 8).codes);

  it("are loaded, and only what a larger table adds is built", () => {
    filled(0, 7, { folder });
    const onBuild = vi.fn();
    expect(fresh.equals(filled(0, 8, { folder, onBuild }).codes)).toBe(true);
    expect(onBuild).toHaveBeenCalledTimes(1);
  });

  it.each([
    [
      "has a changed byte",
      (file) =>
        writeFileSync(
          file,
          readFileSync(file).map((byte, at) => (at === 99 ? ~byte : byte)),
        ),
    ],
    ["is cut short", (file) => truncateSync(file, 100)],
    ["is empty", (file) => truncateSync(file, 0)],
    ["is that of other rules", (file) => copyFileSync(layerFile(folder, 1, 6), file)],
  ])("are repaired when a file %s", (_name, damage) => {
    for (const variant of [0, 1]) filled(variant, 8, { folder });
    damage(layerFile(folder, 0, 6));
    const onBuild = vi.fn();
    for (const _start of [1, 2]) expect(fresh.equals(filled(0, 8, { folder, onBuild }).codes)).toBe(true);
    expect(onBuild).toHaveBeenCalledTimes(1);
  });

  it("stay in memory when the folder cannot be written, which is said once", async () => {
    writeFileSync(join(folder, "file"), "");
    const onTrouble = vi.fn();
    const options = { rules: [DEFAULT_RULES], seeds: 8, folder: join(folder, "file", "endgames"), onTrouble };
    const { tables } = await new Endgames(options).complete();
    expect(fresh.equals(tables[0].codes)).toBe(true);
    expect(onTrouble.mock.calls).toEqual([[expect.stringContaining("ENOTDIR")]]);
  });

  it("keep the engine from counting as idle until they are filled", async () => {
    const endgames = new Endgames({ rules: [DEFAULT_RULES], seeds: 8, folder });
    const pool = new EnginePool(1, 1, endgames);
    const before = pool.isIdle;
    endgames.prepare(0);
    const during = pool.isIdle;
    await endgames.complete();
    expect([before, during, pool.isIdle]).toEqual([true, false, true]);
    await pool.close();
  });

  it("are not waited for without end, as a busy host may need hours to build them", async () => {
    let now = 5 * PATIENCE_MS;
    const endgames = new Endgames({ rules: [DEFAULT_RULES], seeds: 18, folder: null }, () => now);
    const pool = new EnginePool(1, 1, endgames);
    endgames.prepare(0);
    now += PATIENCE_MS - 1;
    const before = pool.isIdle;
    now += 1;
    expect([before, pool.isIdle, filledSeeds(endgames.tables[0]) < 18]).toEqual([false, true, true]);
    await pool.close();
  });

  it("are first filled when the pool has something to prove, and its workers read them", async () => {
    const endgames = new Endgames({ rules: [DEFAULT_RULES], seeds: 8, folder });
    const [table] = endgames.tables;
    const pool = new EnginePool(1, 1, endgames);
    try {
      await pool.choose({ game: gameOf(), level: 3, ms: 10, seed: 1 });
      expect(readdirSync(folder)).toEqual([]);
      await pool.choose({ game: gameOf(), level: 6, ms: 10, seed: 1 });
      await expect.poll(() => filledSeeds(table)).toBe(8);
      expect(readdirSync(folder)).toHaveLength(7);

      // Only a worker that reads this very memory can give a wrong value.
      table.codes.fill(0x99);
      const game = gameOf({ finish: "play-out" }, "1,1,1,0,0,0/20/1,1,1,0,0,0/22 S");
      const { best } = await pool.study({ game, ms: 1000 });
      expect(best.value).not.toBe(newAnalyst().analyse(game, { ms: 1000 }).value);
    } finally {
      await pool.close();
    }
  });
});
