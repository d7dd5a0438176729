import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { batched } from "../../db/batch.js";
import type { Db } from "../../db/database.js";
import { isAny, placeholders, preparedOnce } from "../../db/database.js";
import { recordsetOf } from "../../db/recordset.js";
import { games } from "../../db/schema.js";
import { formatMoves } from "../../kalah/notation.js";
import type { GameRecord, GameRow } from "./record.js";

// The only statements that write a game's state. They use optimistic locking: every change increments
// `version`, so a write based on an older read fails.

/** Set when the game starts, and not saved with a move. */
const FIXED_KEYS = [
  ...(["id", "serverId", "locale", "startedAt", "tournamentId", "round", "format"] as const),
  ...(["rules", "startPosition", "clockMs", "incrementMs", "firstId", "secondId", "level"] as const),
  ...(["deal", "headStart", "shared", "origins", "series"] as const),
];
/** Where the board is posted. posts.ts writes these, without incrementing `version`. */
const POST_KEYS = [
  "channelId",
  "messageId",
  "token",
  "tokenExpiresAt",
  "canPost",
  "canEdit",
  "retireAt",
  "needsThread",
  "redrawFailures",
] as const;

const ALL_KEYS = Object.keys(getTableColumns(games)) as (keyof GameRow)[];
/** All the other columns, so a column that is added to the schema is saved without being listed anywhere. */
const SAVED_KEYS = ALL_KEYS.filter((key) => ![...FIXED_KEYS, ...POST_KEYS].some((other) => other === key));

type ChangeableKey = Exclude<
  keyof GameRow,
  (typeof FIXED_KEYS | typeof POST_KEYS)[number] | "version" | "moves"
>;

/** The stored moves follow from `game`. A field that would not be saved does not compile. */
export type GameChange = Partial<Pick<GameRecord, ChangeableKey | "game">> & {
  readonly [Key in Exclude<keyof GameRecord, ChangeableKey | "game">]?: never;
};

const insertStatement = preparedOnce((db) =>
  db
    .insert(games)
    .values(placeholders(...ALL_KEYS))
    .prepare("insert_game"),
);

export async function insertGame(db: Db, row: GameRow): Promise<void> {
  await insertStatement(db).execute(row);
}

const INSERTED = recordsetOf(getTableColumns(games));

/** One statement, since the embedded database serves nobody else while a tournament's round is saved. */
export async function insertGames(db: Db, rows: readonly GameRow[]): Promise<void> {
  await db.insert(games).select(sql`select * from ${INSERTED.table(INSERTED.encode(rows))}`);
}

const updateOne = preparedOnce((db) =>
  db
    .update(games)
    .set(placeholders<string>(...SAVED_KEYS))
    .where(
      and(
        eq(games.id, sql.placeholder("id")),
        eq(games.version, sql`${sql.placeholder("version")}::int - 1`),
      ),
    )
    .returning({ id: games.id })
    .prepare("update_game"),
);

const CHANGED = recordsetOf({
  id: games.id,
  ...Object.fromEntries(SAVED_KEYS.map((key) => [key, games[key]])),
});

/** Skips locked games, so that one of them can neither hold up the rest nor deadlock with them. */
const updateMany = preparedOnce((db) =>
  db
    .update(games)
    .set(Object.fromEntries(SAVED_KEYS.map((key) => [key, sql`given.${sql.identifier(key)}`])))
    .from(CHANGED.table(sql.placeholder("rows")))
    .where(
      sql`${games.id} = given.id and ${games.version} = given.version - 1 and ${games.id} = any (array(
        select id from ${games} where ${isAny(games.id, "ids")} for no key update skip locked))`,
    )
    .returning({ id: games.id })
    .prepare("update_games"),
);

/** Saves concurrent changes in one statement and one commit. False means the caller must try `updateOne`. */
const updateInBatch = batched(async (db, batch: readonly GameRecord[]) => {
  // Of two changes to one game, only the later is tried.
  const byId = new Map(batch.map((changed) => [changed.id, changed]));
  if (byId.size === 1) return batch.map(() => false);
  const written = await updateMany(db).execute({
    ids: [...byId.keys()],
    rows: CHANGED.encode([...byId.values()]),
  });
  const saved = new Set(written.map(({ id }) => byId.get(id)));
  return batch.map((changed) => saved.has(changed));
});

/** Returns the changed game, or null if somebody else has changed it since `record` was read. */
export async function saveChange(db: Db, record: GameRecord, change: GameChange): Promise<GameRecord | null> {
  const moves = change.game ? formatMoves(change.game) : record.moves;
  const changed = { ...record, ...change, moves, version: record.version + 1 };
  const saved = (await updateInBatch(db, changed)) || (await updateOne(db).execute(changed)).length > 0;
  return saved ? changed : null;
}

/**
 * Changes every game that matches, without reading it. No move and no ending can be made this way:
 * those need `changeGame`, which checks the clock and rates the result.
 */
export function changeGames(
  db: Db,
  where: SQL | undefined,
  change: {
    readonly [Key in Exclude<ChangeableKey, "endedAt" | "endReason" | "outcome"> | "series" | "origins"]?:
      | GameRow[Key]
      | SQL;
  },
): Promise<Pick<GameRow, "id" | "tournamentId">[]> {
  const locked = db.select({ id: games.id }).from(games).where(where).orderBy(games.id).for("no key update");
  return db
    .update(games)
    .set({ ...change, version: sql`${games.version} + 1` })
    .where(sql`${games.id} = any (array${locked})`)
    .returning({ id: games.id, tournamentId: games.tournamentId });
}
