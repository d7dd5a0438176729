// Keeps a process's copy of the rated games under way. No move tells it anything: whoever needs the copy lists the
// games with their steps, and reads those that have changed.

import { setImmediate } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { type Db, isAny, prepared } from "../../db/database.js";
import { games } from "../../db/schema.js";
import { RULE_KEYS, type Rules } from "../../kalah/rules.js";
import { RatedGames } from "./rated-games.js";

/** Games are read in steps of this many, so that a process's first question holds up no click. */
const GAMES_A_STEP = 100;

/** Changes with every move. */
const KEY = sql<string>`${games.id} || ' ' || ${games.step}`;
const IS_RUNNING = sql`${games.endedAt} is null and ${games.stakes} = 'rated'`;

/** The keys come as one text, so that the driver has only one row to read. */
const selectKeys = prepared("rated_keys", (db) =>
  db
    .select({ keys: sql<string | null>`string_agg(${KEY}, ',')` })
    .from(games)
    .where(IS_RUNNING),
);

const selectGames = prepared("rated_games", (db) => {
  const { rules, startPosition, moves, turnStartedAt, endedAt } = games;
  return db
    .select({ key: KEY, rules, startPosition, moves, turnStartedAt, endedAt })
    .from(games)
    .where(isAny(games.id, "ids"));
});

/** Games with the same rules share one object, to save memory. */
const ruleSets = new Map<string, Rules>();

function shared(rules: Rules): Rules {
  const name = RULE_KEYS.map((key) => rules[key]).join();
  if (!ruleSets.has(name)) ruleSets.set(name, rules);
  return ruleSets.get(name) as Rules;
}

async function update(db: Db, rated: RatedGames): Promise<RatedGames> {
  const [listed] = await selectKeys(db, {});
  const keys = new Set(listed?.keys?.split(","));
  const changed = [...keys].filter((key) => !rated.has(key));
  for (let from = 0; from < changed.length; from += GAMES_A_STEP) {
    if (from > 0) await setImmediate();
    const ids = changed.slice(from, from + GAMES_A_STEP).map((key) => key.slice(0, key.lastIndexOf(" ")));
    for (const game of await selectGames(db, { ids })) {
      if (game.endedAt !== null) continue;
      rated.add(game.key, { ...game, rules: shared(game.rules) });
      // The game may have moved again since it was listed.
      keys.add(game.key);
    }
  }
  rated.keepOnly(keys);
  return rated;
}

interface Copy {
  readonly rated: RatedGames;
  /** The latest update, which may be under way. It never rejects. */
  latest: Promise<unknown>;
  /** An update that has yet to begin. */
  next: Promise<RatedGames> | null;
}

const copies = new WeakMap<Db, Copy>();

/**
 * The rated games under way, with every move that any process saved before this call. Callers share an update only if
 * it has yet to begin. `db` must not be a transaction, which would have to read every game.
 */
export function ratedGamesNow(db: Db): Promise<RatedGames> {
  const copy = copies.get(db) ?? { rated: new RatedGames(), latest: Promise.resolve(), next: null };
  copies.set(db, copy);
  if (!copy.next) {
    copy.next = copy.latest.then(() => {
      copy.next = null;
      return update(db, copy.rated);
    });
    copy.latest = copy.next.catch(() => null);
  }
  return copy.next;
}
