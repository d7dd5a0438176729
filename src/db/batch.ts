import DataLoader from "dataloader";
import type { Db } from "./database.js";
import { preparedOnce } from "./database.js";

/**
 * Batches all the calls made in one turn of the event loop into one `runAll`, which returns a result for each
 * item, in order.
 */
export function batched<Item, Result>(
  runAll: (db: Db, items: readonly Item[]) => Promise<Result[]>,
): (db: Db, item: Item) => Promise<Result> {
  const loaderOf = preparedOnce(
    (db) =>
      new DataLoader((items: readonly Item[]) => runAll(db, items), {
        cache: false,
        batchScheduleFn: setImmediate,
      }),
  );
  return (db, item) => loaderOf(db).load(item);
}
