import { expect, it } from "vitest";
import { readConfig } from "../../../src/cli/runtime/config.js";
import { planAnalysis, planMemory } from "../../../src/cli/runtime/memory.js";

const POSTGRES = { DATABASE_URL: "postgres://host/db" };

it.each([
  [{}, 16_000, { workers: 4, tableMb: 64, endgameSeeds: 22, isTight: false }],
  [{}, 1024, { workers: 4, tableMb: 64, endgameSeeds: 21, pictures: true }],
  [{}, 512, { workers: 1, tableMb: 8, endgameSeeds: 19, isTight: true, isShort: false, pictures: true }],
  [{ MEMORY_MB: "420" }, 16_000, { workers: 1, tableMb: 8, endgameSeeds: 17 }],
  [{ MEMORY_MB: "4096" }, 512, { workers: 1, limitMb: 512 }],
  [{ ENGINE_WORKERS: "2" }, 512, { workers: 2, tableMb: 8, isShort: false }],
  [{}, 256, { workers: 1, tableMb: 8, endgameSeeds: 0, isShort: true }],
  [POSTGRES, 512, { workers: 2, tableMb: 64, endgameSeeds: 19, pictures: true }],
  [POSTGRES, 320, { workers: 1, endgameSeeds: 18, pictures: true }],
  [POSTGRES, 256, { workers: 1, tableMb: 8, endgameSeeds: 18, isShort: false, pictures: false }],
])("sizes the engine for %j on eight cores and %i MB", (settings, memoryMb, plan) => {
  expect(planMemory(readConfig(settings, {}), { memoryMb, cores: 8 })).toMatchObject(plan);
});

it("leaves the bot a core", () => {
  const workers = (cores) => planMemory(readConfig({}, {}), { memoryMb: 16_000, cores }).workers;
  expect([1, 2, 3].map(workers)).toEqual([1, 1, 2]);
});

it("sizes the tables of an analysis to the memory allowed", () => {
  const plan = (memoryMb) => planAnalysis(memoryMb, { memoryMb: 16_000, cores: 2 });
  expect([128, 256, 512, null].map(plan)).toEqual([
    { tableMb: 32, endgameSeeds: [0, 0, 0] },
    { tableMb: 32, endgameSeeds: [17, 16, 16] },
    { tableMb: 32, endgameSeeds: [20, 19, 19] },
    { tableMb: 64, endgameSeeds: [22, 22, 22] },
  ]);
});
