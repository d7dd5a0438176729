import type { DealRow } from "../../src/club/games/deals.js";
import { seededRandom } from "../../src/engine/random.js";
import { HOUSES_PER_ROW } from "../../src/kalah/board.js";

/** A dealt row has at least this many seeds out of place, or it would play much like the even one. */
const LEAST_MOVED = 3;

function rowsOf(houses: number, total: number, most: number): number[][] {
  if (houses === 0) return total === 0 ? [[]] : [];
  return Array.from({ length: Math.min(most, total) }, (_, index) => index + 1).flatMap((seeds) =>
    rowsOf(houses - 1, total - seeds, most).map((rest) => [seeds, ...rest]),
  );
}

/** The uneven rows that average `seeds` a house, with none empty or more than four over, in a seeded random order. */
export function unevenRows(seeds: number): DealRow[] {
  const random = seededRandom(seeds);
  const moved = (row: DealRow): number => row.reduce((sum, count) => sum + Math.max(0, count - seeds), 0);
  return rowsOf(HOUSES_PER_ROW, HOUSES_PER_ROW * seeds, seeds + 4)
    .filter((row) => moved(row) >= LEAST_MOVED)
    .map((row) => ({ row, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ row }) => row);
}
