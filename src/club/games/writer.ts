import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { placeholders, preparedOnce } from "../../db/database.js";
import { games } from "../../db/schema.js";
import { formatMoves } from "../../kalah/notation.js";
import type { GameRecord, GameRow } from "./record.js";

// The only statements that write the state of a game. Every change raises the game's version, which is how
// a write that was decided on an older read finds out.

/** Settled when the game starts. */
const FIXED_KEYS = [
  ...(["id", "serverId", "shardKey", "locale", "startedAt", "tournamentId", "round"] as const),
  ...(["rules", "startPosition", "clockMs", "incrementMs", "firstId", "secondId", "level"] as const),
];
/** Where the board is posted. posts.ts keeps these, without a new version. */
const POST_KEYS = [
  "channelId",
  "messageId",
  "token",
  "tokenExpiresAt",
  "canPost",
  "needsThread",
  "redrawFailures",
] as const;

const ALL_KEYS = Object.keys(getTableColumns(games)) as (keyof GameRow)[];
/** Whatever is left, so a column that is added to the schema is saved without being listed anywhere. */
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

const updateStatement = preparedOnce((db) =>
  db
    .update(games)
    .set(placeholders<string>(...SAVED_KEYS))
    .where(and(eq(games.id, sql.placeholder("id")), eq(games.version, sql.placeholder("readVersion"))))
    .returning({ id: games.id })
    .prepare("update_game"),
);

/** Returns the changed game, or null if somebody else has changed it since `record` was read. */
export async function saveChange(db: Db, record: GameRecord, change: GameChange): Promise<GameRecord | null> {
  const moves = change.game ? formatMoves(change.game) : record.moves;
  const changed = { ...record, ...change, moves, version: record.version + 1 };
  const written = await updateStatement(db).execute({ readVersion: record.version, ...changed });
  return written.length > 0 ? changed : null;
}

/**
 * Changes every game that matches, without reading it. No move and no ending can be made this way:
 * those need `changeGame`, which checks the clock and rates the result.
 */
export function changeGames(
  db: Db,
  where: SQL | undefined,
  change: {
    readonly [Key in Exclude<ChangeableKey, "endedAt" | "endReason" | "outcome">]?: GameRow[Key] | SQL;
  },
): Promise<Pick<GameRow, "id" | "tournamentId">[]> {
  const locked = db.select({ id: games.id }).from(games).where(where).orderBy(games.id).for("no key update");
  return db
    .update(games)
    .set({ ...change, version: sql`${games.version} + 1` })
    .where(sql`${games.id} = any (array${locked})`)
    .returning({ id: games.id, tournamentId: games.tournamentId });
}
