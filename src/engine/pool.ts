import { Piscina } from "piscina";
import type { Game, Move } from "../kalah/game.js";
import { FULL_BUCKET } from "./proof-table.js";
import type { ReviewTask, reviewGame } from "./review.js";
import type { StudyTask, studyPosition } from "./study.js";

export interface Engine {
  choose(task: { game: Game; level: number; ms: number; seed: number }): Promise<Move>;
  review(task: ReviewTask): Promise<ReturnType<typeof reviewGame>>;
  study(task: StudyTask): Promise<ReturnType<typeof studyPosition>>;
  /** Searches under way or waiting. */
  readonly load: number;
  close(): Promise<void>;
}

// A worker thread runs compiled code, also when a test has loaded this file from its source.
const WORKER = new URL("../../dist/engine/worker.js", import.meta.url);
const MIN_MS = 20;

/** Searches in worker threads, which start when first needed and stop after ten idle minutes. */
export class EnginePool implements Engine {
  readonly workers: Piscina;
  load = 0;

  constructor(
    private readonly size: number,
    bucketEntries: number = FULL_BUCKET,
  ) {
    this.workers = new Piscina({
      filename: WORKER.href,
      workerData: { bucketEntries },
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

  choose(task: Parameters<Engine["choose"]>[0]): Promise<Move> {
    return this.run("choose", task);
  }

  review(task: ReviewTask): ReturnType<Engine["review"]> {
    return this.run("review", task);
  }

  study(task: StudyTask): ReturnType<Engine["study"]> {
    return this.run("study", task);
  }

  close(): Promise<void> {
    return this.workers.destroy();
  }

  /** The longer the queue, the less time each search gets, so that the queue stays short. */
  private async run<T>(name: string, task: { ms: number }): Promise<T> {
    const queuedPerWorker = Math.floor(this.load / this.size);
    const shortened = { ...task, ms: Math.max(Math.min(task.ms, MIN_MS), task.ms / (1 + queuedPerWorker)) };
    this.load += 1;
    try {
      return await this.workers.run(shortened, { name });
    } finally {
      this.load -= 1;
    }
  }
}
