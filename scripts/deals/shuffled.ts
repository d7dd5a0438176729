import { MAX_DEAL_MARGIN, type Row, type ShuffledDeal } from "../../src/club/games/deals.js";
import { Analyst } from "../../src/engine/analyst.js";
import { Budget } from "../../src/engine/budget.js";
import type { Analysis } from "../../src/engine/opening.js";
import { replay } from "../../src/kalah/game.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { dealtStart } from "../../src/kalah/setup.js";
import { progressBar } from "../progress.js";
import { unevenRows } from "./rows.js";

/** Margins are even. As many rows favour North as South, so that moving first is worth nothing on the whole. */
const VALUES = [-MAX_DEAL_MARGIN, 0, MAX_DEAL_MARGIN];
const ROWS_PER_VALUE = 36;

/** Each estimate must be this near to a value that is still wanted, or the row is dropped. */
const FILTERS = [
  { nodes: 2_000, within: 1.25 },
  { nodes: 20_000, within: 1 },
  { nodes: 200_000, within: 1 },
];
/** Wider, since few rows favour North and the proof has the last word. One more estimate saves many proofs. */
const BEFORE_PROOF = [
  { nodes: 2_000, within: 2.5 },
  { nodes: 20_000, within: 2 },
  { nodes: 200_000, within: 1.5 },
  { nodes: 5_000_000, within: 1 },
];

// Time is counted in nodes, so that every machine writes the same file.
const NODES_PER_MS = 1000;

function dealOf(analyst: Analyst, row: Row, wanted: number[], proofNodes: number): ShuffledDeal | null {
  const game = replay({ rules: DEFAULT_RULES, startPosition: dealtStart(row) });
  let analysis: Analysis | undefined;
  for (const { nodes, within } of proofNodes > 0 ? BEFORE_PROOF : FILTERS) {
    analysis = analyst.analyse(game, { ms: nodes / NODES_PER_MS });
    const estimate = analysis.value;
    if (!wanted.some((value) => Math.abs(estimate - value) <= within)) return null;
  }
  if (proofNodes > 0) analysis = analyst.analyse(game, { ms: proofNodes / NODES_PER_MS, goal: "proof" });
  if (!analysis || (proofNodes > 0 && !analysis.exact)) return null;
  const { value, exact } = analysis;
  const fits = Math.abs(value) <= MAX_DEAL_MARGIN && wanted.includes(nearestValue(value));
  return fits ? { row, value: Math.round(value * 10) / 10, exact } : null;
}

function nearestValue(estimate: number): number {
  return 2 * Math.round(estimate / 2);
}

export function shuffledDeals(proofNodes: number): ShuffledDeal[] {
  const analyst = new Analyst(new Map(), new Budget((nodes) => nodes / NODES_PER_MS));
  const deals: ShuffledDeal[] = [];
  const bar = progressBar("shuffled rows", VALUES.length * ROWS_PER_VALUE);
  let tried = 0;
  for (const row of unevenRows(DEFAULT_RULES.seeds)) {
    const wanted = VALUES.filter(
      (value) => deals.filter((deal) => nearestValue(deal.value) === value).length < ROWS_PER_VALUE,
    );
    if (wanted.length === 0) break;
    tried += 1;
    const deal = dealOf(analyst, row, wanted, proofNodes);
    if (deal) deals.push(deal);
    bar.update(deals.length);
  }
  bar.stop();
  const proven = deals.filter(({ exact }) => exact).length;
  console.log(`Shuffled: ${deals.length} of ${tried} rows kept, ${proven} of them proven.`);
  return deals;
}
