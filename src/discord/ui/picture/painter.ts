import { Piscina } from "piscina";
import type { Seat } from "../../../kalah/board.js";
import type { Game } from "../../../kalah/game.js";
import { formatMoves } from "../../../kalah/notation.js";

export interface Picture {
  readonly name: string;
  readonly data: Buffer;
}

export interface Task {
  readonly kind: "still" | "turn" | "game";
  readonly game: Game;
  readonly bottom: Seat;
  /** When the worker should give up, by `Date.now()`, because nobody will be waiting any more. */
  readonly deadline: number;
}

export interface Limits {
  /** The most boards that may be under way or waiting, and the longest wait for one. */
  readonly board: { readonly pictures: number; readonly ms: number };
  /** How much longer a slow game's board waits while the worker is cold. */
  readonly warmUpMs: number;
  readonly wholeGame: { readonly ms: number };
  /** A worker that is still silent this long after a deadline is replaced. */
  readonly stuckMs: number;
  readonly idleMs: number;
}

export const LIMITS: Limits = {
  // A board's limit leaves time to send another style instead, within Discord's three seconds.
  board: { pictures: 12, ms: 1500 },
  // The dispatcher defers a reply that takes this long. It must still be sent before `REDRAW_GRACE` is over.
  warmUpMs: 2500,
  wholeGame: { ms: 30_000 },
  stuckMs: 10_000,
  idleMs: 180_000,
};

/** Longer limits for when no interaction is waiting, so that a slow machine still gets its picture. */
export const PATIENT_LIMITS: Limits = { ...LIMITS, board: { ...LIMITS.board, ms: LIMITS.wholeGame.ms } };

// A worker thread runs compiled code, also when a test has loaded this file from its source.
const WORKER = new URL("../../../../dist/discord/ui/picture/worker.js", import.meta.url);
const NAMES: Readonly<Record<Task["kind"], string>> = {
  still: "board.png",
  turn: "board.gif",
  game: "game.gif",
};
const RECENT_BOARDS = 8;

/** Draws in one worker thread, which starts when first needed. It rejects a picture that it cannot draw in time. */
export class Painter {
  pool: Piscina | null = null;
  private startError: Error | null = null;
  private isClosed = false;
  private boardsUnderWay = 0;
  private readonly recent = new Map<string, Promise<Picture>>();
  /** The thread that last drew each kind of picture. */
  private readonly drawnBy = new Map<Task["kind"], number | undefined>();

  constructor(private readonly limits: Limits = LIMITS) {}

  /**
   * The position, with the last turn marked; if `animated`, that turn is also sown seed by seed. Nobody who watches
   * an animation is in a hurry, so only such a board waits for a cold worker.
   */
  board(game: Game, { bottom, animated }: { bottom: Seat; animated: boolean }): Promise<Picture> {
    const kind = animated && game.history.length > 0 ? "turn" : "still";
    const { board, warmUpMs } = this.limits;
    const longestMs = board.ms + (this.isWarm(kind) ? 0 : warmUpMs);
    const picture = this.shared({ kind, game, bottom, deadline: Date.now() + longestMs });
    return within(animated ? longestMs : board.ms, picture);
  }

  /** A whole finished game as one animation. Callers take turns, because each needs much memory. */
  wholeGame(game: Game, { bottom }: { bottom: Seat }): Promise<Picture> {
    if (game.history.length === 0) return this.board(game, { bottom, animated: true });
    const { ms } = this.limits.wholeGame;
    return within(ms, this.run({ kind: "game", game, bottom, deadline: Date.now() + ms }));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.stopWorker();
  }

  /** A worker's first picture of each kind is slow, as it loads its code and draws the wood. An idle worker ends. */
  private isWarm(kind: Task["kind"]): boolean {
    const thread = this.pool?.threads[0];
    return thread !== undefined && thread.threadId === this.drawnBy.get(kind);
  }

  /**
   * Draws a picture or reuses a recent one, since several boards of a game ask for the same one at nearly the same
   * time.
   */
  private shared(task: Task): Promise<Picture> {
    const { kind, game, bottom } = task;
    const key = JSON.stringify([
      kind,
      bottom,
      game.rules,
      game.startPosition,
      game.position,
      formatMoves(game),
    ]);
    const known = this.recent.get(key);
    if (known) return known;

    const { pictures } = this.limits.board;
    if (this.boardsUnderWay >= pictures) return Promise.reject(new Error("Too many pictures are waiting"));
    this.boardsUnderWay += 1;
    const picture = this.run(task).finally(() => this.boardsUnderWay--);

    this.recent.set(key, picture);
    const [oldest] = this.recent.keys();
    if (oldest && this.recent.size > RECENT_BOARDS) this.recent.delete(oldest);
    picture.catch(() => this.recent.delete(key));
    return picture;
  }

  private async run(task: Task): Promise<Picture> {
    if (this.isClosed) throw new Error("The painter is closed");
    this.pool ??= this.newPool();
    const wait = Math.max(0, task.deadline - Date.now()) + this.limits.stuckMs;
    const watchdog = setTimeout(() => void this.stopWorker(), wait).unref();
    try {
      const bytes: Uint8Array = await this.pool.run(task);
      this.drawnBy.set(task.kind, this.pool?.threads[0]?.threadId);
      return { name: NAMES[task.kind], data: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) };
    } catch (error) {
      throw this.startError ?? error;
    } finally {
      clearTimeout(watchdog);
    }
  }

  private newPool(): Piscina {
    const { board, idleMs } = this.limits;
    const pool = new Piscina({
      filename: WORKER.href,
      // The main thread may run under a TypeScript loader, which would only cost memory here.
      execArgv: [],
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: idleMs,
      // Every task goes straight to the worker, where boards overtake a whole game.
      concurrentTasksPerWorker: board.pictures + 1,
      atomics: "disabled",
      resourceLimits: { maxYoungGenerationSizeMb: 2, maxOldGenerationSizeMb: 48 },
      recordTiming: false,
    });
    // Piscina replaces a worker that dies, but one that cannot start would leave its tasks waiting. So stop the pool.
    this.startError = null;
    pool.on("error", (error: Error) => {
      this.startError = error;
      void this.stopWorker();
    });
    return pool;
  }

  private async stopWorker(): Promise<void> {
    const { pool } = this;
    this.pool = null;
    await pool?.destroy();
  }
}

/** Stops waiting after `ms`. Aborting through Piscina would end the worker, and the other pictures with it. */
function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The picture took too long")), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
