// The only statements that write a game. They use optimistic locking: every change increments `version`, so a
// write based on an older read fails. The same statement marks the game's messages as stale.

import type { SQL } from "drizzle-orm";
import { and, eq, getTableColumns, isNull, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { batched } from "../../db/batch.js";
import type { Db } from "../../db/database.js";
import { isAny, prepared, rowsOf } from "../../db/database.js";
import { recordsetOf } from "../../db/recordset.js";
import { at } from "../../db/schema/columns.js";
import { games, messages, notices } from "../../db/schema.js";
import { formatMoves } from "../../kalah/notation.js";
import { REDRAW_GRACE } from "../messages/messages.js";
import { subjectIn } from "../subjects.js";
import type { GameRecord, GameRow } from "./record.js";

/** Not saved with a move. They are set when the game starts, and only `changeGames` changes any of them. */
const FIXED_KEYS = [
  ...(["id", "serverId", "locale", "startedAt", "tournamentId", "round", "format"] as const),
  ...(["rules", "startPosition", "clockMs", "incrementMs", "firstId", "secondId", "level"] as const),
  ...(["deal", "headStart", "shared", "origins", "series", "afterLoss", "hinted"] as const),
];

/** All the other columns, so a column that is added to the schema is saved without being listed anywhere. */
const SAVED_KEYS = (Object.keys(getTableColumns(games)) as (keyof GameRow)[]).filter(
  (key) => !FIXED_KEYS.some((fixed) => fixed === key),
);

type ChangeableKey = Exclude<keyof GameRow, (typeof FIXED_KEYS)[number] | "version" | "moves">;

interface Showing {
  /** When the game's messages are to be redrawn. Left out, they are not. */
  readonly showAt?: number;
}

/** The stored moves follow from `game`. A field that would not be saved does not compile. */
export type GameChange = Partial<Pick<GameRecord, ChangeableKey | "game">> &
  Showing & {
    readonly [Key in Exclude<keyof GameRecord, ChangeableKey | "game">]?: never;
  };

const INSERTED = recordsetOf(getTableColumns(games));

const insertRows = prepared("insert_games", (db) =>
  db.insert(games).select(sql`select * from ${INSERTED.table(sql.placeholder("rows"))}`),
);

export async function insertGames(db: Db, rows: readonly GameRow[]): Promise<void> {
  await insertRows(db, { rows: INSERTED.encode(rows) });
}

const CHANGED_SUBJECT = subjectIn("game", sql`changed.id`);

/** A game's messages take its version, so that a reply can tell whether it has shown the latest. */
function touchChanged(showAt: SQL, where: SQL): SQL {
  return sql`update ${messages} set stale = true, version = changed.version, due_at = least(due_at, ${showAt})
    from changed where subject = ${CHANGED_SUBJECT} and ${where}`;
}

const CHANGES = recordsetOf({
  id: games.id,
  ...Object.fromEntries(SAVED_KEYS.map((key) => [key, games[key]])),
  // Only the type of these two columns is used.
  showAt: games.deadline,
  savedAt: games.deadline,
});

function saveStatement(name: string, where: SQL) {
  const set = sql.raw(SAVED_KEYS.map((key) => `${toSnakeCase(key)} = given."${key}"`).join());
  return prepared(name, (db) => {
    const changed = db
      .$with("changed", {})
      .as(sql`update ${games} set ${set} from ${CHANGES.table(sql.placeholder("rows"))}
      where ${games.id} = given.id and ${games.version} = given.version - 1 and ${where}
      returning given.id, given.version, given."showAt", given."savedAt"`);
    const touched = db.$with("touched", {}).as(touchChanged(sql`"showAt"`, sql`"showAt" is not null`));
    // The change may have made an alert untrue.
    const woken = db
      .$with("woken", {})
      .as(sql`update ${notices} set due_at = "savedAt" from changed where subject = ${CHANGED_SUBJECT}`);
    return db.with(changed, touched, woken).select({ id: sql<string>`id` }).from(sql`changed`);
  });
}

const saveOne = saveStatement("save_game", isAny(games.id, "ids"));
/** Skips locked games, so that one of them can neither hold up the rest nor deadlock with them. */
const saveMany = saveStatement(
  "save_games",
  sql`${games.id} = any (array(select id from ${games} where ${isAny(games.id, "ids")} for no key update skip locked))`,
);

type Changed = GameRecord & { readonly showAt: number | null; readonly savedAt: number };

/** Saves concurrent changes in one statement and one commit. False means the caller must try `saveOne`. */
const saveInBatch = batched(async (db, batch: readonly Changed[]) => {
  // Of two changes to one game, only the later is tried.
  const byId = new Map(batch.map((changed) => [changed.id, changed]));
  if (byId.size === 1) return batch.map(() => false);
  const written = await saveMany(db, {
    ids: [...byId.keys()],
    rows: CHANGES.encode([...byId.values()]),
  });
  const saved = new Set(written.map(({ id }) => byId.get(id)));
  return batch.map((changed) => saved.has(changed));
});

/** Returns the changed game, or null if somebody else has changed it since `record` was read. */
export async function saveChange(
  db: Db,
  record: GameRecord,
  change: GameChange,
  now: number,
): Promise<GameRecord | null> {
  const moves = change.game ? formatMoves(change.game) : record.moves;
  // `clearPauses` may have ended this pause since the read. Saving it again must lead to a board, which ends it once more.
  const { showAt = record.pauseReason === "board" ? now + REDRAW_GRACE : null, ...fields } = change;
  const changed = { ...record, ...fields, moves, version: record.version + 1 };
  const row = { savedAt: now, showAt, ...changed };
  const saved =
    (await saveInBatch(db, row)) ||
    (await saveOne(db, { ids: [record.id], rows: CHANGES.encode([row]) })).length > 0;
  return saved ? changed : null;
}

/** No board shows a click's time, so `version` stays. A change that crosses this write may undo it, which costs one ping. */
export async function saveClick(
  db: Db,
  id: string,
  column: "firstClickedAt" | "secondClickedAt",
  now: number,
): Promise<void> {
  await db
    .update(games)
    .set({ [column]: now })
    .where(and(eq(games.id, id), isNull(games.endedAt)));
}

type BulkChange = {
  readonly [Key in
    | Exclude<ChangeableKey, "endedAt" | "endReason" | "outcome">
    | "series"
    | "origins"
    | "hinted"]?: GameRow[Key] | SQL;
};

/**
 * Changes every game that matches, without reading it. No move and no ending can be made this way:
 * those need `changeGame`, which checks the clock and rates the result. `only` limits the messages to redraw.
 */
export function changeGames(
  db: Db,
  where: SQL | undefined,
  { showAt, ...change }: BulkChange & Showing,
  only: SQL = sql`true`,
): Promise<Pick<GameRow, "id" | "tournamentId">[]> {
  const locked = db.select({ id: games.id }).from(games).where(where).orderBy(games.id).for("no key update");
  const changed = db
    .update(games)
    .set({ ...change, version: sql`${games.version} + 1` })
    .where(sql`${games.id} = any (array${locked})`)
    .returning({ id: games.id, version: games.version, tournamentId: games.tournamentId });
  const touched = showAt === undefined ? sql`` : sql`, touched as (${touchChanged(at(showAt), only)})`;
  return rowsOf(
    db,
    sql`with changed as ${changed} ${touched} select id, tournament_id as "tournamentId" from changed`,
  );
}

/**
 * Starts the clocks of games that are owed no time. Nothing that a board shows changes, so this leaves
 * `version` as it is, and a move that is being decided need not start again. Locked games are skipped.
 * Returns the games that match `where` and are still stopped.
 */
export function clearPauses(
  db: Db,
  where: SQL,
  owedNothing: SQL,
): Promise<{ id: string; locked: boolean }[]> {
  return rowsOf(
    db,
    sql`with cleared as (update ${games} set paused_at = null, pause_reason = null
      where id = any (array(select id from ${games} where ${where} and ${owedNothing} for no key update skip locked))
      returning id)
    select id, ${owedNothing} as locked from ${games} where ${where} and id not in (select id from cleared)`,
  );
}
