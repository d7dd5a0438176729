import { expect, it } from "vitest";
import { bestHouseOf, lowerOf, NOT_FOUND, ProofTable, upperOf } from "../../src/engine/proof-table.js";
import { seededRandom } from "../../src/engine/random.js";

const HOUSES = [1, 2, 3, 4];
const boundsOf = (table) => [lowerOf(table.find(...HOUSES)), upperOf(table.find(...HOUSES))];

it("keeps the latest bound, and both once they meet", () => {
  const table = new ProofTable(2);
  table.save(...HOUSES, -63, true, 5, 1);
  expect([...boundsOf(table), bestHouseOf(table.find(...HOUSES))]).toEqual([-63, 256, 5]);
  table.save(...HOUSES, 63, false, -1, 1);
  expect(boundsOf(table)).toEqual([-256, 63]);
  table.save(...HOUSES, 63, true, 0, 1);
  table.save(...HOUSES, 64, false, 0, 1);
  expect(boundsOf(table)).toEqual([63, 63]);
});

it("never answers for another position or variant, even when it is full and as small as it can be", () => {
  const table = new ProofTable(0);
  const random = seededRandom(1);
  const group = () => Math.floor(random() * 2 ** 30) & 0x1f07c1f;
  // Only the opponent's row is hashed, so all positions share the mover's. The saved ones have an even first house.
  const position = (parity) => [1, 2, (group() & ~1) | parity, group()];
  for (let round = 0; round < 500_000; round++) table.save(...position(0), 0, true, 0, 1);
  let found = 0;
  for (let round = 0; round < 500_000; round++) if (table.find(...position(1)) !== NOT_FOUND) found += 1;
  expect(found).toBe(0);

  table.save(...HOUSES, 0, true, 0, 1);
  const variants = [...Array(16).keys()].filter((variant) => {
    table.variant = variant;
    return table.find(...HOUSES) !== NOT_FOUND;
  });
  expect(variants).toEqual([0]);
});
