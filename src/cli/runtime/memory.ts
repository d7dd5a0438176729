import { availableParallelism, totalmem } from "node:os";
import { setFlagsFromString } from "node:v8";
import { endgameMb, RULES_WITH_TABLES, seedsThatFit } from "../../engine/endgames/endgames.js";
import { FULL_TABLE_MB, SMALL_TABLE_MB } from "../../engine/proof-table.js";
import { DEFAULT_RULES } from "../../kalah/rules.js";
import type { Config } from "./config.js";

/** The memory that the bot needs without its engine, as the `host` benchmark measures it, plus some to spare. */
const BOT_MB = { postgres: 150, embedded: 330 };
/** The memory that an engine worker needs without its proof table. */
const WORKER_MB = 40;
/** A whole worker with the small proof table, beside which its table of estimates is 4 MB smaller. */
const SMALL_WORKER_MB = WORKER_MB + SMALL_TABLE_MB - 4;
/** The memory that the picture worker needs while it runs, as the `pictures` benchmark measures it. */
const PAINTER_MB = 55;
/** The memory that `kalah analyse` needs without its proof table and endgame tables. */
const ANALYSE_MB = 110;
/** Of the memory that is left for the engine, the share that a large endgame table may take. */
const ENDGAME_SHARE = 0.3;
/**
 * Each further seed in the endgame table makes proofs about 1.3 times as fast, which no proof table does. So on a small
 * host the endgame table gets its memory first, up to these sizes.
 */
const SEEDS_BEFORE_PICTURES = 18;
const SEEDS_BEFORE_PROOF_TABLE = 19;
const MAX_WORKERS = 4;
/** With less memory than this, the bot runs more slowly to save memory. */
const AMPLE_MB = 768;
const BUSY_PER_SECOND = 30;

interface Host {
  readonly memoryMb: number;
  readonly cores: number;
}

interface MemoryPlan {
  readonly limitMb: number;
  readonly workers: number;
  /** The size of each worker's proof table. */
  readonly tableMb: number;
  /** The most seeds in play that the endgame table covers. Zero if there is no room for one. */
  readonly endgameSeeds: number;
  /** Whether there is room to draw pictures beside the engine. */
  readonly pictures: boolean;
  readonly isTight: boolean;
  /** Whether even the smallest tables may not fit. */
  readonly isShort: boolean;
}

function thisHost(): Host {
  // Outside a container with a memory limit, `constrainedMemory` returns undefined, zero or a huge number.
  const bytes = Math.min(process.constrainedMemory() || Number.POSITIVE_INFINITY, totalmem());
  return { memoryMb: Math.floor(bytes / 2 ** 20), cores: availableParallelism() };
}

/** Fits the engine into what the rest of the bot leaves: first with fewer workers, then with smaller tables. */
export function planMemory(
  { memoryMb, engineWorkers, databaseUrl }: Pick<Config, "memoryMb" | "engineWorkers" | "databaseUrl">,
  host: Host = thisHost(),
): MemoryPlan {
  const limitMb = Math.min(memoryMb ?? host.memoryMb, host.memoryMb);
  const engineMb = limitMb - (databaseUrl ? BOT_MB.postgres : BOT_MB.embedded);
  const freeMb = engineMb - (engineWorkers ?? 1) * SMALL_WORKER_MB;
  const painterMb = freeMb >= PAINTER_MB + endgameMb(SEEDS_BEFORE_PICTURES) ? PAINTER_MB : 0;
  const wantedMb = Math.max(engineMb * ENDGAME_SHARE, endgameMb(SEEDS_BEFORE_PROOF_TABLE));
  const endgameSeeds = seedsThatFit(Math.min(wantedMb, freeMb - painterMb));
  const spareMb = engineMb - endgameMb(endgameSeeds) - painterMb;
  const fullWorkers = Math.floor(spareMb / (WORKER_MB + FULL_TABLE_MB));
  const workers = engineWorkers ?? Math.max(1, Math.min(MAX_WORKERS, host.cores - 1, fullWorkers));
  const roomMb = spareMb / workers - WORKER_MB;
  const tableMb = 2 ** Math.floor(Math.log2(Math.max(SMALL_TABLE_MB, Math.min(FULL_TABLE_MB, roomMb))));
  return {
    limitMb,
    workers,
    tableMb,
    endgameSeeds,
    pictures: painterMb > 0,
    isTight: limitMb < AMPLE_MB,
    isShort: freeMb < 0,
  };
}

/**
 * The tables of `kalah analyse`, which has the memory to itself. `endgameSeeds` is for each of RULES_WITH_TABLES, of
 * which the default rules get the larger share.
 */
export function planAnalysis(
  memoryMb: number | null,
  host: Host = thisHost(),
): { tableMb: number; endgameSeeds: number[] } {
  const limitMb = Math.min(memoryMb ?? host.memoryMb, host.memoryMb);
  const tableMb = limitMb < AMPLE_MB ? FULL_TABLE_MB / 2 : FULL_TABLE_MB;
  const freeMb = limitMb - ANALYSE_MB - tableMb;
  const endgameSeeds = RULES_WITH_TABLES.map((rules) =>
    seedsThatFit(freeMb / (rules === DEFAULT_RULES ? 3 : 4)),
  );
  return { tableMb, endgameSeeds };
}

/** The factor by which V8 may grow its young generation. */
let youngGrowth = 2;

function setYoungGrowth(factor: number): void {
  youngGrowth = factor;
  setFlagsFromString(`--semi-space-growth-factor=${factor}`);
}

/** Sets V8 to spend time rather than memory. It must be called before the libraries are loaded. */
export function saveMemory(): void {
  // Otherwise the garbage of loading the libraries alone takes 150 MB on Node 24.
  setFlagsFromString("--optimize-for-size");
  // With memory to spare, V8 lets the heap grow to four times what is live before it collects.
  setFlagsFromString("--heap-growing-percent=60");
  // Between two full collections, a burst of work such as an export would grow the young generation by 30 MB.
  setYoungGrowth(1);
  // On Node 20, starting a thread resets that flag.
  process.on("worker", (worker) => worker.once("online", () => setYoungGrowth(youngGrowth)));
  // Optimising the embedded database's code takes 70 MB or more, and does little for short queries.
  setFlagsFromString("--no-wasm-tier-up");
  setFlagsFromString("--no-wasm-dynamic-tiering");
}

/**
 * Returns a function to call for each interaction. Once the bot is busy, it lets V8's young generation grow by
 * some 30 MB, which makes it faster.
 */
export function growHeapWhenBusy(): () => void {
  let interactions = 0;
  const timer = setInterval(() => {
    if (interactions >= BUSY_PER_SECOND) {
      setFlagsFromString("--no-optimize-for-size");
      setYoungGrowth(2);
      clearInterval(timer);
    }
    interactions = 0;
  }, 1000).unref();
  return () => {
    interactions += 1;
  };
}
