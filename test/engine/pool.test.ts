import { expect, it } from "vitest";
import { EnginePool } from "../../src/engine/pool.js";
import { gameOf } from "../support/games.js";

it("has room for background work until every worker is taken", async () => {
  const pool = new EnginePool(2, 1);
  const choose = () => pool.choose({ game: gameOf(), level: 1, ms: 1, seed: 1 });
  const first = choose();
  const withOne = pool.isIdle;
  const second = choose();
  expect([withOne, pool.isIdle]).toEqual([true, false]);
  await Promise.all([first, second]);
  await pool.close();
});
