import { setTimeout as sleep } from "node:timers/promises";
import DataLoader from "dataloader";
import type { Db } from "./database.js";
import { preparedOnce } from "./database.js";

/** How long a batch waits for the one before it, which may be stuck on a dead connection. */
const MAX_WAIT_MS = 10;

/**
 * Batches the calls made in one turn of the event loop, or while the previous batch runs, into one `runAll`, which
 * returns a result for each item, in order.
 */
export function batched<Item, Result>(
  runAll: (db: Db, items: readonly Item[]) => Promise<Result[]>,
): (db: Db, item: Item) => Promise<Result> {
  const loaderOf = preparedOnce((db) => {
    let running: Promise<unknown> | null = null;
    const run = async (items: readonly Item[]): Promise<Result[]> => {
      const batch = runAll(db, items);
      running = batch;
      try {
        return await batch;
      } finally {
        if (running === batch) running = null;
      }
    };
    const schedule = (dispatch: () => void): void => {
      const soon = (): unknown => setImmediate(dispatch);
      if (running) Promise.race([running, sleep(MAX_WAIT_MS)]).then(soon, soon);
      else soon();
    };
    return new DataLoader(run, { cache: false, batchScheduleFn: schedule });
  });
  return (db, item) => loaderOf(db).load(item);
}
