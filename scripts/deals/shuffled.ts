import { type DealRow, MAX_DEAL_MARGIN, type ShuffledDeal } from "../../src/club/games/deals.js";
import { Analyst } from "../../src/engine/analyst.js";
import { Budget } from "../../src/engine/budget.js";
import { type Game, replay } from "../../src/kalah/game.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { dealtStart } from "../../src/kalah/setup.js";
import { fullEndgames } from "../endgames.js";
import { progressBar } from "../progress.js";
import { unevenRows } from "./rows.js";

const DEALS = 108;
/** Rows are estimated ever more deeply, and each time only so many of the most even are kept. */
const FILTERS = [
  { nodes: 2_000, keep: 2000 },
  { nodes: 20_000, keep: 400 },
  { nodes: 200_000, keep: 300 },
];
const PROOF_NODES = 20_000_000;
// Time is counted in nodes, so that every machine writes the same file.
const NODES_PER_MS = 1000;

function gameFrom(row: DealRow): Game {
  return replay({ rules: DEFAULT_RULES, startPosition: dealtStart(row) });
}

function nearestFirst(deals: readonly ShuffledDeal[], value: number): ShuffledDeal[] {
  return deals.toSorted((a, b) => Math.abs(a.value - value) - Math.abs(b.value - value));
}

export async function shuffledDeals(): Promise<ShuffledDeal[]> {
  const analyst = new Analyst(new Map(), new Budget((nodes) => nodes / NODES_PER_MS));
  analyst.endgames = await fullEndgames();
  let candidates = unevenRows(DEFAULT_RULES.seeds).map((row) => ({ row, value: 0 }));
  for (const { nodes, keep } of FILTERS) {
    const estimate = (row: DealRow): number =>
      analyst.analyse(gameFrom(row), { ms: nodes / NODES_PER_MS }).value;
    // Most rows favour South, so keep those nearest to a slight lead for North.
    candidates = nearestFirst(
      candidates.map(({ row }) => ({ row, value: estimate(row) })),
      -1,
    ).slice(0, keep);
  }

  const deals: ShuffledDeal[] = [];
  const bar = progressBar("shuffled rows", DEALS);
  while (deals.length < DEALS) {
    // Each row is chosen to even out those before it, so that moving first is worth nothing on the whole.
    const bias = deals.reduce((sum, { value }) => sum + value, 0);
    const [next, ...rest] = nearestFirst(candidates, -Math.sign(bias) * MAX_DEAL_MARGIN * 0.75);
    if (!next) throw new Error(`Only ${deals.length} rows were proven to be even enough.`);
    candidates = rest;
    const { value, exact } = analyst.analyse(gameFrom(next.row), {
      ms: PROOF_NODES / NODES_PER_MS,
      goal: "proof",
    });
    if (exact && Math.abs(value) <= MAX_DEAL_MARGIN) deals.push({ row: next.row, value: value + 0 });
    bar.update(deals.length);
  }
  bar.stop();
  return deals;
}
