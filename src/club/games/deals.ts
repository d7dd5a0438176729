import { readFileSync } from "node:fs";
import { pick } from "../../engine/random.js";
import { HOUSES_PER_ROW, type Position, seedsInRow } from "../../kalah/board.js";
import { formatPosition } from "../../kalah/notation.js";
import { isAvalanche, nonDefaultKeys, type RuleKey, type Rules } from "../../kalah/rules.js";
import { dealtStart, type Setup } from "../../kalah/setup.js";

// A deal is a start in which both sides have the same uneven row. scripts/deals.ts finds the rows.

/** The most that a shuffled deal favours either side by, in seeds. */
export const MAX_DEAL_MARGIN = 2;

export type DealRow = readonly number[];

export interface ShuffledDeal {
  readonly row: DealRow;
  /** South's margin under the default rules, played out. It is proven. */
  readonly value: number;
}

export interface DealFile {
  readonly shuffled: readonly ShuffledDeal[];
  /** For each number of seeds a house, rows from which the first turn cannot win. */
  readonly avalanche: Readonly<Record<Rules["seeds"], readonly DealRow[]>>;
}

export const DEAL_FILE = new URL("../../../assets/deals.json", import.meta.url);

let loaded: DealFile | undefined;

export function readDeals(): DealFile {
  loaded ??= JSON.parse(readFileSync(DEAL_FILE, "utf8")) as DealFile;
  return loaded;
}

/** The chosen options for which no deal has been checked. `finish` is exempt, as it cannot change who wins. */
export function keysWithoutDeals(rules: Rules): RuleKey[] {
  return isAvalanche(rules) ? [] : nonDefaultKeys(rules).filter((key) => key !== "finish");
}

/** Draws a deal that is not among `used`, or any deal if all have been used. */
export function drawDeal(rules: Rules, random: () => number, used: readonly Position[] = []): Position {
  const { shuffled, avalanche } = readDeals();
  const rows = isAvalanche(rules) ? avalanche[rules.seeds] : shuffled.map(({ row }) => row);
  const all = rows.map(dealtStart);
  const taken = new Set(used.map(formatPosition));
  const unused = all.filter((start) => !taken.has(formatPosition(start)));
  return pick(unused.length > 0 ? unused : all, random);
}

/** Whether a start is one of the deals, for a board that does not know how it came about. */
export function isDeal({ rules, startPosition }: Setup): boolean {
  if (!startPosition || seedsInRow(startPosition.pits, "south") !== rules.seeds * HOUSES_PER_ROW)
    return false;
  const { shuffled, avalanche } = readDeals();
  const start = formatPosition(startPosition);
  const rows = [...shuffled.map(({ row }) => row), ...avalanche[rules.seeds]];
  return rows.some((row) => formatPosition(dealtStart(row)) === start);
}
