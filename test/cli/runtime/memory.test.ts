import { expect, it } from "vitest";
import { readConfig } from "../../../src/cli/runtime/config.js";
import { planMemory } from "../../../src/cli/runtime/memory.js";

const POSTGRES = { DATABASE_URL: "postgres://host/db" };

it.each([
  [{}, 16_000, { workers: 4, tableMb: 64, isTight: false }],
  [{}, 512, { workers: 1, tableMb: 64, isTight: true, isShort: false, pictures: true }],
  [{ MEMORY_MB: "420" }, 16_000, { workers: 1, tableMb: 48 }],
  [{ MEMORY_MB: "4096" }, 512, { workers: 1, limitMb: 512 }],
  [{ ENGINE_WORKERS: "2" }, 512, { workers: 2, tableMb: 48 }],
  [{}, 256, { workers: 1, tableMb: 16, isShort: true }],
  [POSTGRES, 512, { workers: 2, tableMb: 64, pictures: true }],
  [POSTGRES, 256, { workers: 1, tableMb: 64, isShort: false, pictures: false }],
])("sizes the engine for %j on eight cores and %i MB", (settings, memoryMb, plan) => {
  expect(planMemory(readConfig(settings, {}), { memoryMb, cores: 8 })).toMatchObject(plan);
});

it("leaves the bot a core", () => {
  const workers = (cores) => planMemory(readConfig({}, {}), { memoryMb: 16_000, cores }).workers;
  expect([1, 2, 3].map(workers)).toEqual([1, 1, 2]);
});
