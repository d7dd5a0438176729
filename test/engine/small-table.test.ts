import { expect, it } from "vitest";
import { Analyst } from "../../src/engine/analyst.js";
import { Budget } from "../../src/engine/budget.js";
import { newGame } from "../../src/kalah/game.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";

it.each([1, 12])("proves the same value with a table of %i MB as with the full one", (tableMb) => {
  const analyst = new Analyst(new Map(), new Budget((nodes) => nodes / 1000), tableMb);
  const game = newGame({ ...DEFAULT_RULES, seeds: 3 });
  expect(analyst.analyse(game, { ms: 1_000_000 })).toMatchObject({ value: 2, exact: true });
});
