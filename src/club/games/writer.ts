import DataLoader from "dataloader";
import { and, eq, sql } from "drizzle-orm";
import { type Db, isAny, placeholders, preparedOnce } from "../../db/database.js";
import { recordsetOf } from "../../db/recordset.js";
import { games } from "../../db/schema.js";
import { type GameRecord, joinedFields } from "./record.js";

// A write holds only if the stored version is the one before the record's. Otherwise it gives null.

const CHANGING = [
  ...(["moves", "step", "drawOfferBy", "aided", "stakes", "firstMs", "secondMs", "turnStartedAt"] as const),
  ...(["deadline", "alertAt", "thinkAt", "endedAt", "endReason", "outcome", "version", "redrawAt"] as const),
];

/** What can change without the version, and so must not go stale in a remembered record. */
function unversioned() {
  const { id, firstId, secondId, channelId, messageId, token, tokenExpiresAt, canPost, needsThread } = games;
  const whereabouts = { channelId, messageId, token, tokenExpiresAt, canPost, needsThread };
  return { id, firstId, secondId, ...whereabouts, ...joinedFields() };
}

const updateOne = preparedOnce((db) =>
  db
    .update(games)
    .set(placeholders<string>(...CHANGING))
    .where(and(eq(games.id, sql.placeholder("id")), eq(games.version, sql.placeholder("basedOn"))))
    .returning(unversioned())
    .prepare("change_game"),
);

const CHANGES = recordsetOf({
  id: games.id,
  ...Object.fromEntries(CHANGING.map((key) => [key, games[key]])),
});

/** Passes over locked games, so that one of them can neither hold up the rest nor deadlock with them. */
const updateMany = preparedOnce((db) =>
  db
    .update(games)
    .set(Object.fromEntries(CHANGING.map((key) => [key, sql`given.${sql.identifier(key)}`])))
    .from(CHANGES.table(sql.placeholder("rows")))
    .where(
      sql`${games.id} = given.id and ${games.version} = given.version - 1 and ${games.id} = any (array(
        select id from ${games} where ${isAny(games.id, "ids")} for no key update skip locked))`,
    )
    .returning(unversioned())
    .prepare("change_games"),
);

export async function writeGame(db: Db, next: GameRecord): Promise<GameRecord | null> {
  const [written] = await updateOne(db).execute({ basedOn: next.version - 1, ...next });
  return written ? { ...next, ...written } : null;
}

/** Of two writes to one game, only the later is tried. */
async function writeGames(db: Db, batch: readonly GameRecord[]): Promise<(GameRecord | null)[]> {
  const tried = new Map(batch.map((next) => [next.id, next]));
  if (tried.size === 1) return batch.map(() => null);
  const rows = await updateMany(db).execute({
    ids: [...tried.keys()],
    rows: CHANGES.encode([...tried.values()]),
  });
  const written = new Map(rows.map((row) => [tried.get(row.id), row]));
  return batch.map((next) => (written.has(next) ? { ...next, ...written.get(next) } : null));
}

const batches = preparedOnce(
  (db) =>
    new DataLoader((batch: readonly GameRecord[]) => writeGames(db, batch), {
      cache: false,
      batchScheduleFn: setImmediate,
    }),
);

/** Moves that arrive together share a statement and a commit. What that leaves unwritten is tried alone. */
export async function writeGameWithOthers(db: Db, next: GameRecord): Promise<GameRecord | null> {
  return (await batches(db).load(next)) ?? writeGame(db, next);
}
