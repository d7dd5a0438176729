import fs from "node:fs";
import type { Extension } from "@electric-sql/pglite";
import { DatabaseProblem } from "./database.js";
import { folderProblem, isDiskFull } from "./disk.js";

/** The parts of PGlite's Emscripten module that are changed here. */
interface Emscripten {
  NODEFS: {
    tryFSOperation<T>(operation: () => T): T;
    stream_ops: { fsync?: (stream: { nfd?: number }) => number };
  };
}

/** The calls of PGlite's query loop. They are disabled after an abort, which the loop would catch and retry for ever. */
const ENTRY_POINTS = ["stackRestore", "_PostgresMainLoopOnce", "_PostgresSendReadyForQueryIfNecessary"];

const UNUSABLE = ["EACCES", "EPERM", "EROFS", "EIO"];

/** Gives PGlite what it lacks on a real disk: fsync, the cause of a failed write, and a clean stop after a panic. */
export class PgliteGuard {
  /** The first fatal problem. Once it is set, the database takes no more work. */
  problem: DatabaseProblem | null = null;
  /** Whether Postgres has aborted. It must not be entered again, and recovers from its log at the next start. */
  panicked = false;
  /** Resolves with `problem` as soon as there is one. */
  readonly failed: Promise<DatabaseProblem>;
  /** The last error with which the disk refused an operation. Not all are fatal, since Postgres recovers from some. */
  refusal: unknown = null;
  private report: (problem: DatabaseProblem) => void = () => {};

  constructor(private readonly folder: string) {
    this.failed = new Promise((resolve) => {
      this.report = resolve;
    });
  }

  readonly extension: Extension = {
    name: "guard",
    setup: async (_pg, options) => {
      let module: Emscripten;
      const watch = (loaded: Emscripten): void => {
        module = loaded;
        this.watchFiles(loaded);
      };
      const onAbort = (): void => this.panic(module);
      return { emscriptenOpts: { ...options, onAbort, preRun: [...(options.preRun ?? []), watch] } };
    },
  };

  private watchFiles({ NODEFS }: Emscripten): void {
    const { tryFSOperation } = NODEFS;
    NODEFS.tryFSOperation = (operation) =>
      tryFSOperation(() => {
        try {
          return operation();
        } catch (error) {
          if (UNUSABLE.includes((error as NodeJS.ErrnoException).code ?? "")) this.refusal = error;
          if (!isDiskFull(error)) throw error;
          this.refusal = error;
          this.fail(folderProblem(this.folder, error));
          // Emscripten would take an error whose code it does not know for a success.
          throw Object.assign(error as Error, { code: "ENOSPC" });
        }
      });
    // Without fsync, a power cut could lose commits.
    NODEFS.stream_ops.fsync = ({ nfd }) => {
      if (nfd !== undefined) NODEFS.tryFSOperation(() => fs.fsyncSync(nfd));
      return 0;
    };
  }

  private panic(module: Emscripten): void {
    this.panicked = true;
    this.fail(
      this.refusal
        ? folderProblem(this.folder, this.refusal)
        : new DatabaseProblem(`The embedded database in ${this.folder} has crashed: start Kalah again.`),
    );
    const refuse = (): never => {
      throw this.problem;
    };
    for (const name of ENTRY_POINTS) Reflect.set(module, name, refuse);
  }

  /** Stops the database for good. */
  fail(problem: DatabaseProblem): void {
    this.problem ??= problem;
    this.report(this.problem);
  }
}
