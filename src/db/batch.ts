import { setImmediate } from "node:timers/promises";
import DataLoader from "dataloader";
import { type Db, prepared, preparedOnce } from "./database.js";

/** A batch leaves after this many turns of the event loop without a new call. On an idle bot, they take microseconds. */
const QUIET_TURNS = 8;
/** The longest that a batch waits, so that a steady stream of calls cannot hold it up. */
const MAX_WAIT_MS = 20;

/**
 * Batches calls into one `runAll`, which returns a result for each item, in order. A batch takes calls for as long
 * as they keep coming, so batches grow with the load.
 */
export function batched<Item, Result>(
  runAll: (db: Db, items: readonly Item[]) => Promise<Result[]>,
): (db: Db, item: Item) => Promise<Result> {
  const loaderOf = preparedOnce((db) => {
    let quietTurns = 0;
    const batchScheduleFn = async (dispatch: () => void): Promise<void> => {
      const until = performance.now() + MAX_WAIT_MS;
      while (quietTurns++ < QUIET_TURNS && performance.now() < until) await setImmediate();
      dispatch();
    };
    const loader = new DataLoader((items: readonly Item[]) => runAll(db, items), {
      cache: false,
      batchScheduleFn,
    });
    return (item: Item): Promise<Result> => {
      quietTurns = 0;
      return loader.load(item);
    };
  });
  return (db, item) => loaderOf(db)(item);
}

/** Looks rows up by id, in batches. `build` makes a statement that takes the list `ids`. Null for a missing row. */
export function batchedById<Row extends { id: string }>(
  name: string,
  build: Parameters<typeof prepared<Row[]>>[1],
): (db: Db, id: string) => Promise<Row | null> {
  const select = prepared(name, build);
  return batched(async (db, ids: readonly string[]) => {
    const rows = new Map((await select(db, { ids })).map((row) => [row.id, row]));
    return ids.map((id) => rows.get(id) ?? null);
  });
}
