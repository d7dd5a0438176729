import { Piscina } from "piscina";
import type { Game } from "../kalah/game.js";
import type { Lines } from "../kalah/reasons/reasons.js";
import type { ComebackTask } from "./comeback.js";
import type { Endgames } from "./endgames/endgames.js";
import type { HardMovesTask, JudgedMoves } from "./hard-moves.js";
import type { Hint, HintTask } from "./hint.js";
import { variantOf } from "./houses.js";
import { TOP_LEVEL } from "./levels.js";
import type { LinesTask } from "./lines.js";
import { FULL_TABLE_MB } from "./proof-table.js";
import { SearchQueue } from "./queue.js";
import type { ReviewTask, reviewGame } from "./review.js";
import type { StudyTask, studyPosition } from "./study.js";

export interface ChooseTask {
  readonly game: Game;
  readonly level: number;
  readonly ms: number;
  readonly seed: number;
  /** Asks for all the moves that are left in the turn, and not just the next. */
  readonly wholeTurn?: boolean;
}

export interface Engine {
  choose(task: ChooseTask): Promise<string>;
  hint(task: HintTask): Promise<Hint>;
  review(task: ReviewTask): Promise<ReturnType<typeof reviewGame>>;
  study(task: StudyTask): Promise<ReturnType<typeof studyPosition>>;
  lines(task: LinesTask): Promise<Lines>;
  hardMoves(task: HardMovesTask): Promise<JudgedMoves>;
  comeback(task: ComebackTask): Promise<boolean>;
  /** Searches under way or waiting. */
  readonly load: number;
  /** Whether background work should start: a worker is free, and no endgame table is about to grow. */
  readonly isIdle: boolean;
  close(): Promise<void>;
}

// A worker thread runs compiled code, also when a test has loaded this file from its source.
const WORKER = new URL("../../dist/engine/worker.js", import.meta.url);
/** How soon each kind of search should be done, including its wait. A move goes first, because a game waits for it. */
const DUE_MS = {
  choose: 1100,
  hint: 1500,
  study: 2500,
  lines: 2500,
  review: 4000,
  hardMoves: 4000,
  comeback: 4000,
};

/** Searches in worker threads, which start when first needed and stop after ten idle minutes. */
export class EnginePool implements Engine {
  readonly workers: Piscina;
  private readonly queue: SearchQueue;
  private closed = false;

  constructor(
    private readonly size: number,
    tableMb: number = FULL_TABLE_MB,
    private readonly endgames: Endgames | null = null,
  ) {
    this.queue = new SearchQueue(size);
    this.workers = new Piscina({
      filename: WORKER.href,
      workerData: { tableMb, tables: endgames?.tables ?? [] },
      minThreads: 0,
      maxThreads: size,
      idleTimeout: 600_000,
      // Lower the workers' priority, so that a busy machine answers clicks first.
      niceIncrement: 10,
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
      recordTiming: false,
    });
    // Nothing to do here: when a worker dies, Piscina rejects its task and replaces it.
    this.workers.on("error", () => {});
  }

  get load(): number {
    return this.queue.load;
  }

  get isIdle(): boolean {
    return this.load < this.size && !this.endgames?.isWorthWaitingFor;
  }

  choose(task: ChooseTask): Promise<string> {
    return this.run("choose", task, task.level === TOP_LEVEL);
  }

  hint(task: HintTask): Promise<Hint> {
    return this.run("hint", task, true);
  }

  review(task: ReviewTask): ReturnType<Engine["review"]> {
    return this.run("review", task, true);
  }

  study(task: StudyTask): ReturnType<Engine["study"]> {
    return this.run("study", task, true);
  }

  lines(task: LinesTask): Promise<Lines> {
    return this.run("lines", task, true);
  }

  hardMoves(task: HardMovesTask): Promise<JudgedMoves> {
    // Its proofs are small enough to do without an endgame table, so none is built for them.
    return this.run("hardMoves", task, false);
  }

  comeback(task: ComebackTask): Promise<boolean> {
    return this.run("comeback", task, false);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([this.workers.destroy(), this.endgames?.close()]);
  }

  private run<T>(name: keyof typeof DUE_MS, task: { game: Game; ms: number }, proves: boolean): Promise<T> {
    return this.queue.run(task.ms, Math.max(task.ms, DUE_MS[name]), (ms) => {
      // After `close`, Piscina would start a new worker for this task.
      if (this.closed) throw new Error("The engine has been closed.");
      if (proves) this.endgames?.prepare(variantOf(task.game.rules));
      return this.workers.run({ ...task, ms }, { name });
    });
  }
}
