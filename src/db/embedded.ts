import { AsyncLocalStorage } from "node:async_hooks";
import fs from "node:fs";
import { join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Extension, PGlite } from "@electric-sql/pglite";
import { Mutex } from "async-mutex";
import { drizzle } from "drizzle-orm/pglite";
import { type Database, DatabaseProblem } from "./database.js";
import { lockFolder } from "./folder-lock.js";

/**
 * The Postgres version inside the pinned PGlite. A data folder opens only under the version that wrote it.
 */
const POSTGRES_MAJOR = "19";
const VACUUM_EVERY_MS = 600_000;

interface Emscripten {
  NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
}

/** PGlite's file system has no fsync, so a power cut could lose commits. This gives it one. */
const durable: Extension = {
  name: "durable",
  setup: async (_pg, options) => {
    const addFsync = ({ NODEFS }: Emscripten): void => {
      NODEFS.stream_ops.fsync = ({ nfd }) => {
        if (nfd !== undefined) fs.fsyncSync(nfd);
        return 0;
      };
    };
    return { emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), addFsync] } };
  },
};

export async function openEmbedded(dataDir: string): Promise<Database> {
  const unlock = lockFolder(resolve(dataDir));
  try {
    const pglite = await start(resolve(dataDir, "postgres"));
    const enqueue = oneAtATime();
    const client = {
      query: (...args: Parameters<PGlite["query"]>) => enqueue(() => pglite.query(...args)),
      transaction: (work: Parameters<PGlite["transaction"]>[0]) => enqueue(() => pglite.transaction(work)),
    };
    // There is no autovacuum. A failure here would show in the next real query too.
    const vacuum = setInterval(() => client.query("vacuum analyze").catch(() => {}), VACUUM_EVERY_MS).unref();
    return {
      db: drizzle({ client: client as PGlite, casing: "snake_case" }),
      close: async () => {
        clearInterval(vacuum);
        await enqueue(() => pglite.close()).finally(unlock);
      },
    };
  } catch (error) {
    unlock();
    throw error;
  }
}

async function start(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) await create(folder);
  const versionFile = join(folder, "PG_VERSION");
  const damaged = new DatabaseProblem(
    `The embedded database in ${folder} is damaged: move it aside and run "kalah restore" with a backup.`,
  );
  if (!fs.existsSync(versionFile)) throw damaged;
  const major = fs.readFileSync(versionFile, "utf8").trim();
  if (major !== POSTGRES_MAJOR) {
    throw new DatabaseProblem(
      `The embedded database in ${folder} is from Postgres ${major}, not ${POSTGRES_MAJOR}: run "kalah backup" with the release that wrote it, then "kalah restore" into a new DATA_DIR.`,
    );
  }
  const settings = ["wal_sync_method=fsync", "max_wal_size=64MB", "shared_buffers=32MB"];
  const startParams = PGlite.defaultStartParams.filter((param) => param !== "-F");
  return PGlite.create(folder, {
    startParams: [...startParams, ...settings.flatMap((setting) => ["-c", setting])],
    extensions: { durable },
  }).catch((cause: unknown) => Promise.reject(Object.assign(damaged, { cause })));
}

/**
 * Uses a temporary folder and renames it, so that a kill during the first start leaves no partial database.
 */
async function create(folder: string): Promise<void> {
  const tempFolder = `${folder}.new`;
  fs.rmSync(tempFolder, { recursive: true, force: true });
  await (await PGlite.create(tempFolder)).close();
  fs.renameSync(tempFolder, folder);
}

/**
 * Queues work for the single connection, yielding to the event loop in between so the gateway is not starved.
 */
function oneAtATime(): <T>(work: () => Promise<T>) => Promise<T> {
  const currentTask = new AsyncLocalStorage<{ busy: boolean }>();
  const mutex = new Mutex();
  return (work) => {
    // This would deadlock, waiting for the connection that its own transaction holds.
    if (currentTask.getStore()?.busy)
      throw new Error("Inside a transaction, use it and not the outer database.");
    return mutex.runExclusive(async () => {
      await setImmediate();
      const task = { busy: true };
      return currentTask.run(task, work).finally(() => {
        task.busy = false;
      });
    });
  };
}
