import { Worker } from "node:worker_threads";
import { DEFAULT_RULES, isAvalanche, type Rules } from "../../kalah/rules.js";
import { type Variant, variantOf } from "../houses.js";
import { type EndgameTable, newTable, tableBytes } from "./table.js";

// A worker thread runs compiled code, also when a test has loaded this file from its source.
const WORKER = new URL("../../../dist/engine/endgames/worker.js", import.meta.url);
/** The largest table's seeds in play. Two more would take three times as long to build, and over 600 MB. */
export const MOST_SEEDS = 22;
/** The memory that the thread which fills a table needs while it runs. */
const FILLER_MB = 12;
/**
 * How long work may wait for a table. A quiet host has all but the largest layers by then. A busy one gives the thread
 * that builds them so little time that it could take hours.
 */
export const PATIENCE_MS = 30_000;

export const AVALANCHE_RULES: Rules = { ...DEFAULT_RULES, capture: "avalanche" };
/** Avalanche's table stops here. It then takes under 3 MB, which every host can spare, and still triples a proof's speed. */
const MOST_AVALANCHE_SEEDS = 13;

/** The rules that can have a table: the game must end when either row is empty, and every seed must reach a store. */
export const RULES_WITH_TABLES: readonly Rules[] = [
  DEFAULT_RULES,
  { ...DEFAULT_RULES, capture: "empty" },
  AVALANCHE_RULES,
];

export function endgameMb(seeds: number): number {
  return seeds < 2 ? 0 : tableBytes(seeds) / 2 ** 20 + FILLER_MB;
}

/** The seeds of the largest table that fits, or zero. */
export function seedsThatFit(megabytes: number): number {
  let seeds = MOST_SEEDS;
  while (seeds >= 2 && endgameMb(seeds) > megabytes) seeds -= 1;
  return seeds < 2 ? 0 : seeds;
}

export interface EndgameOptions {
  readonly rules: readonly Rules[];
  /** The size of every table, or of each. */
  readonly seeds: number | readonly number[];
  /** Where the tables are cached. With null they are kept only in memory. */
  readonly folder: string | null;
  /** Called when a table cannot be saved or finished. Searches go on with the layers that exist. */
  readonly onTrouble?: (reason: string) => void;
}

/** A process's endgame tables. Each is empty until it is first asked for, and then fills in the background. */
export class Endgames {
  readonly tables: readonly EndgameTable[];
  private readonly fillers = new Map<Variant, { thread: Worker; ended: Promise<unknown> }>();
  private running = 0;
  private startedAt = 0;

  constructor(
    private readonly options: EndgameOptions,
    private readonly now: () => number = () => performance.now(),
  ) {
    const { rules, seeds } = options;
    this.tables = rules.flatMap((each, index) => {
      const size = typeof seeds === "number" ? seeds : (seeds[index] ?? 0);
      const capacity = isAvalanche(each) ? Math.min(size, MOST_AVALANCHE_SEEDS) : size;
      return capacity < 2 ? [] : [newTable(variantOf(each), capacity)];
    });
  }

  /** Whether a table is being loaded or built, and has not yet taken too long over it. */
  get isWorthWaitingFor(): boolean {
    return this.running > 0 && this.now() - this.startedAt < PATIENCE_MS;
  }

  /** Starts to fill the variant's table, if it has one and that has not begun. */
  prepare(variant: Variant): void {
    const table = this.tables.find((each) => each.variant === variant);
    if (!table || this.fillers.has(variant)) return;
    const { folder, onTrouble } = this.options;
    const thread = new Worker(WORKER, {
      workerData: { table, folder },
      resourceLimits: { maxYoungGenerationSizeMb: 1 },
    });
    thread.on("message", (reason: string) => onTrouble?.(reason));
    thread.on("error", (error) => onTrouble?.(error.message));
    this.running += 1;
    this.startedAt = this.now();
    const ended = new Promise((resolve) => thread.once("exit", resolve)).then(() => {
      this.running -= 1;
    });
    this.fillers.set(variant, { thread, ended });
  }

  /** Fills every table and waits for that to finish. Only scripts and benchmarks wait. */
  async complete(): Promise<this> {
    for (const { variant } of this.tables) this.prepare(variant);
    await Promise.all([...this.fillers.values()].map(({ ended }) => ended));
    return this;
  }

  async close(): Promise<void> {
    await Promise.all([...this.fillers.values()].map(({ thread }) => thread.terminate()));
  }
}
