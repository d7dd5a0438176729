import { type Club, SECOND } from "../club.js";
import type { CostlyWork } from "../limits/costly.js";
import { departuresOf } from "../players/departures.js";
import { recordsOf } from "./records.js";
import type { Steps } from "./steps.js";

export const EXPORT_COST: CostlyWork = { uses: "database", ms: 15 * SECOND };

/**
 * Everything stored about a person, as the pieces of a JSON text with a record on each line. Times are milliseconds
 * since 1970. It is no snapshot, because a transaction would hold the embedded database's one connection throughout.
 */
export async function* exportJson({ db, now }: Club, id: string): AsyncGenerator<string> {
  yield `{"format":"kalah-personal-data","version":1,"exportedAt":${now()},`;
  yield* members(await recordsOf(db, id));
  yield `,\n"deletions":[`;
  for (const [index, { id: anonymousId, fingerprint, forgetAt }] of (await departuresOf(db, id)).entries()) {
    yield index === 0 ? "{" : ",{";
    yield* members({ anonymousId, fingerprint, forgetAt });
    yield `,\n"records":{`;
    yield* members(await recordsOf(db, anonymousId));
    yield "}}";
  }
  yield "]}\n";
}

/** What stands between an object's braces. */
async function* members(object: Record<string, unknown>): AsyncGenerator<string> {
  for (const [index, [key, value]] of Object.entries(object).entries()) {
    yield `${index === 0 ? "" : ","}\n"${key}":`;
    if (Symbol.asyncIterator in Object(value)) yield* list(value as Steps);
    else yield JSON.stringify(value);
  }
}

async function* list(steps: Steps): AsyncGenerator<string> {
  let separator = "";
  yield "[";
  for await (const items of steps) {
    if (items.length === 0) continue;
    yield separator + items.map((item) => `\n ${JSON.stringify(item)}`).join();
    separator = ",";
  }
  yield "]";
}
