import { setImmediate, setTimeout } from "node:timers/promises";
import DataLoader from "dataloader";
import { type Db, preparedOnce } from "./database.js";

/** The longest that a batch waits for the one before, so that one slow statement cannot hold up all the rest. */
const MAX_WAIT_MS = 20;

/**
 * Batches calls into one `runAll`, which returns a result for each item, in order. A batch takes the calls that are
 * made in one turn of the event loop, or while the batch before is running. So batches grow with the load.
 */
export function batched<Item, Result>(
  runAll: (db: Db, items: readonly Item[]) => Promise<Result[]>,
): (db: Db, item: Item) => Promise<Result> {
  const loaderOf = preparedOnce((db) => {
    let running: Promise<unknown> | null = null;
    const run = (items: readonly Item[]): Promise<Result[]> => {
      const results = runAll(db, items);
      const settled = Promise.allSettled([results]).then(() => {
        if (running === settled) running = null;
      });
      running = settled;
      return results;
    };
    const batchScheduleFn = async (dispatch: () => void): Promise<void> => {
      if (running) await Promise.race([running, setTimeout(MAX_WAIT_MS, null, { ref: false })]);
      await setImmediate();
      dispatch();
    };
    return new DataLoader(run, { cache: false, batchScheduleFn });
  });
  return (db, item) => loaderOf(db).load(item);
}

/** Looks rows up by id, in batches. `prepare` makes a statement that takes the list `ids`. Null for a missing row. */
export function batchedById<Row extends { id: string }>(
  prepare: (db: Db) => { execute(values: { ids: readonly string[] }): Promise<Row[]> },
): (db: Db, id: string) => Promise<Row | null> {
  const select = preparedOnce(prepare);
  return batched(async (db, ids: readonly string[]) => {
    const rows = new Map((await select(db).execute({ ids })).map((row) => [row.id, row]));
    return ids.map((id) => rows.get(id) ?? null);
  });
}
