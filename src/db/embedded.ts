import { AsyncLocalStorage } from "node:async_hooks";
import { once } from "node:events";
import fs from "node:fs";
import { join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { Mutex } from "async-mutex";
import { DAMAGE_CODES, Damage, type Database, DatabaseProblem, driverError } from "./database.js";
import { folderProblem } from "./disk.js";
import { drizzleOver, type SendQuery } from "./driver.js";
import { lockFolder } from "./folder-lock.js";
import { checkFiles } from "./integrity.js";
import { PgliteGuard } from "./pglite-guard.js";
import { queriesTo } from "./pglite-queries.js";

/**
 * The Postgres version inside the pinned PGlite. A data folder opens only under the version that wrote it.
 */
const POSTGRES_MAJOR = "19";
const UPKEEP_EVERY_MS = 600_000;
// A worker thread runs compiled code, also when a test has loaded this file from its source.
const INITDB_WORKER = new URL("../../dist/db/initdb-worker.js", import.meta.url);

export interface EmbeddedDatabase extends Database {
  /** Resolves if the database has stopped for good, as on a full disk. Only a new process can open it again. */
  readonly failed: Promise<DatabaseProblem>;
  /** Reads all its files. If they are damaged, this throws `Damage` and the database stops for good. */
  check(): Promise<void>;
}

/** Opens the embedded database, unless it is damaged. */
export async function openEmbedded(dataDir: string): Promise<EmbeddedDatabase> {
  const folder = resolve(dataDir, "postgres");
  const database = await openUnchecked(folder, lockFolder(resolve(dataDir)));
  try {
    await database.check();
    return database;
  } catch (error) {
    await database.close().catch(() => {});
    const cause = driverError(error);
    // The check asks Postgres only about its catalogues, which a sound database can always answer.
    throw cause instanceof DatabaseProblem || !("severity" in cause)
      ? cause
      : new Damage(folder, cause.message);
  }
}

async function openUnchecked(folder: string, unlock: () => void): Promise<EmbeddedDatabase> {
  try {
    const guard = new PgliteGuard(folder);
    const pglite = await start(folder, guard);
    const { enqueue, isMyTurn } = oneAtATime();
    const guarded = <T>(work: () => Promise<T>): Promise<T> =>
      enqueue(() =>
        guard.problem
          ? Promise.reject(guard.problem)
          : work().catch((error) => Promise.reject(guard.problem ?? error)),
      );
    const send = queriesTo(pglite);
    const query: SendQuery = (config, values) =>
      send(config, values).catch((error: Error & { code?: string }) => {
        if (DAMAGE_CODES.includes(error.code ?? "")) guard.fail(new Damage(folder, error.message));
        throw error;
      });
    const db = drizzleOver((config, values) => guarded(() => query(config, values)));
    // Transactions take turns, so they can share one Drizzle session and the statements that it has built.
    const transactions = drizzleOver((config, values) =>
      isMyTurn() ? query(config, values) : Promise.reject(new Error("This transaction has ended.")),
    );
    db.transaction = (work, config) => guarded(() => transactions.transaction(work, config));
    const check = (): Promise<void> =>
      checkFiles(db, folder).catch((error: unknown) => {
        if (error instanceof Damage) guard.fail(error);
        throw guard.problem ?? error;
      });
    // PGlite has no autovacuum. A failure is ignored here, because one that matters stops the database.
    const upkeep = setInterval(async () => {
      await check().catch(() => {});
      await db.execute("vacuum analyze").catch(() => {});
    }, UPKEEP_EVERY_MS).unref();
    return {
      db,
      failed: guard.failed,
      check,
      close: async () => {
        clearInterval(upkeep);
        await enqueue(async () => (guard.panicked ? undefined : pglite.close())).finally(unlock);
      },
    };
  } catch (error) {
    unlock();
    throw error;
  }
}

async function start(folder: string, guard: PgliteGuard): Promise<PGlite> {
  if (!fs.existsSync(folder)) await create(folder);
  const major = await fs.promises.readFile(join(folder, "PG_VERSION"), "utf8").then(
    (text) => text.trim(),
    (error: NodeJS.ErrnoException) =>
      error.code === "ENOENT" ? "" : Promise.reject(folderProblem(folder, error)),
  );
  if (!/^\d+$/.test(major)) throw new Damage(folder, "its file PG_VERSION is missing or garbled");
  if (major !== POSTGRES_MAJOR) {
    throw new DatabaseProblem(
      `The embedded database in ${folder} is from Postgres ${major}, not ${POSTGRES_MAJOR}: run "kalah backup" with the release that wrote it, then "kalah restore" into a new DATA_DIR.`,
    );
  }
  // With the default cost of a page, a plan that was prepared while a table was small would go on scanning all of it.
  const settings = [
    "wal_sync_method=fsync",
    "max_wal_size=64MB",
    "shared_buffers=32MB",
    "random_page_cost=1.1",
  ];
  const startParams = PGlite.defaultStartParams.filter((param) => param !== "-F");
  return PGlite.create(folder, {
    startParams: [...startParams, ...settings.flatMap((setting) => ["-c", setting])],
    extensions: { guard: guard.extension },
  }).catch((cause: unknown) => {
    if (guard.refusal) throw folderProblem(folder, guard.refusal);
    if (cause instanceof RangeError)
      throw new DatabaseProblem(
        `There is too little memory for the embedded database (${cause.message}): give Kalah more, or set DATABASE_URL.`,
      );
    throw Object.assign(new Damage(folder, "Postgres cannot start on it"), { cause });
  });
}

/**
 * Creates the database in a temporary folder and renames that, so that a kill during the first start leaves no partial
 * database. A thread does the work, because its memory is all freed when it ends.
 */
async function create(folder: string): Promise<void> {
  const tempFolder = `${folder}.new`;
  const clear = (): void => fs.rmSync(tempFolder, { recursive: true, force: true });
  try {
    clear();
    await once(new Worker(INITDB_WORKER, { workerData: tempFolder }), "exit");
    fs.renameSync(tempFolder, folder);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    clear();
    throw folderProblem(resolve(folder, ".."), error);
  }
}

interface Task {
  holds: Mutex | null;
}

// All databases share one, because on Node 20 each AsyncLocalStorage slows every promise of the process for good.
const currentTask = new AsyncLocalStorage<Task>();

/**
 * Queues work for the single connection, yielding to the event loop in between so the gateway is not starved.
 */
function oneAtATime(): { enqueue<T>(work: () => Promise<T>): Promise<T>; isMyTurn(): boolean } {
  const mutex = new Mutex();
  const isMyTurn = (): boolean => currentTask.getStore()?.holds === mutex;
  const enqueue = <T>(work: () => Promise<T>): Promise<T> => {
    // Using the outer database inside a transaction would deadlock, since the transaction holds the only connection.
    if (isMyTurn()) throw new Error("Inside a transaction, use it and not the outer database.");
    return mutex.runExclusive(async () => {
      await setImmediate();
      const task: Task = { holds: mutex };
      return currentTask.run(task, work).finally(() => {
        task.holds = null;
      });
    });
  };
  return { enqueue, isMyTurn };
}
