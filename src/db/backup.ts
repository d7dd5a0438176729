import { createHash } from "node:crypto";
import { Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { getTableName, type SQL, sql } from "drizzle-orm";
import { BadBackup, FORMAT, readBackup, VERSION } from "./backup-reader.js";
import { allowLongWork, DatabaseProblem, type Db, driverError, rowsOf, textArray } from "./database.js";
import {
  appliedMigrations,
  forgetMigrations,
  knownMigrations,
  lockSchema,
  migrate,
  recordedMigrations,
  tablesAfter,
} from "./migrations.js";
import { damagedServer } from "./postgres/problems.js";
import * as schema from "./schema.js";

// Restoring migrates to the backup's schema, loads the rows and applies the remaining migrations, all in one
// transaction.

/** In foreign-key order. Score bands are left out, because triggers rebuild them, and so are identifies. */
export const BACKED_UP = [
  ...[schema.players, schema.nicknames, schema.blocks, schema.puzzleAttempts, schema.servers, schema.bars],
  ...[schema.moderationLog, schema.shards, schema.memberships, schema.tournaments, schema.entrants],
  ...[schema.byes, schema.challenges, schema.games, schema.messages, schema.notices, schema.reviews],
  ...[schema.threads, schema.standings, schema.ratingChanges, schema.seasons, schema.departures],
  ...[schema.troubles, schema.roleSetups, schema.roleGrants, schema.puzzleRatings, schema.programmes],
  ...[schema.dailyAttempts, schema.dailySolvers, schema.dailyDays],
  ...[schema.streaks, schema.milestones, schema.comebackChecks],
  ...[schema.voteGames, schema.votes],
].map((table): string => getTableName(table));

const BATCH = 1000;
const DISK_FULL = "53100";
/** Postgres's codes for bad values, broken constraints and unknown tables. */
const BAD_ROWS = /^(22|23|42P01)/;

export type Progress = (done: number, total: number) => void;

/** Rows of one table, each as JSON text. */
export interface Batch {
  readonly table: string;
  readonly rows: readonly string[];
}

/** The database at one moment, with its tables in the order of `BACKED_UP`. */
export interface Snapshot {
  readonly migrations: number;
  readonly rows: number;
  /** Whether `batches` ends only if the database is undamaged. A bot of an earlier release leaves this out. */
  readonly checked?: boolean;
  readonly batches: AsyncIterable<Batch>;
}

/** Writes a backup and returns its number of rows. Its one transaction blocks all other work on the embedded database. */
export function backUp(db: Db, output: Writable, progress: Progress): Promise<number> {
  return db.transaction(
    async (tx) => {
      await allowLongWork(tx);
      const tables = await existingTables(tx);
      if (tables.length === 0) {
        throw new DatabaseProblem(
          "No tables of Kalah's can be seen in this database, so no backup was written: use the settings, and the database user, that the bot runs with.",
        );
      }
      const rows = await countRows(tx, tables);
      const migrations = await recordedMigrations(tx);
      return writeSnapshot(
        { migrations, rows, checked: true, batches: batchesOf(tx, tables) },
        output,
        progress,
      );
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

/** Writes a snapshot in the backup's format, and returns its number of rows. */
export async function writeSnapshot(
  snapshot: Snapshot,
  output: Writable,
  progress: Progress,
): Promise<number> {
  await pipeline(
    Readable.from(withChecksum(linesOf(snapshot, progress)), { highWaterMark: 2 }),
    createGzip(),
    output,
  );
  return snapshot.rows;
}

/**
 * Counts the rows of each table, and again by an index, which still knows of rows that the table's file has lost.
 * Both counts must see the same rows, so `tx` is a repeatable read.
 */
export async function countRows(tx: Db, tables: readonly string[]): Promise<number> {
  // A bitmap scan would pass over the entries that point beyond the file's end.
  await tx.execute(sql`set local enable_bitmapscan = off`);
  let total = 0;
  for (const table of tables) {
    const from = sql`${sql.identifier(table)}`;
    const rows = await tx.$count(from, sql`xmin is not null`);
    await tx.execute(sql`set local enable_seqscan = off`);
    if ((await tx.$count(from)) !== rows) throw damagedServer(`table ${table} disagrees with its index`);
    await tx.execute(sql`set local enable_seqscan = on`);
    total += rows;
  }
  return total;
}

/** An earlier release's database lacks some tables, and has others that a later migration drops. */
export async function existingTables(tx: Db): Promise<string[]> {
  const made = tablesAfter(await recordedMigrations(tx));
  const current = tablesAfter(knownMigrations().length);
  const names = [
    ...BACKED_UP.filter((name) => made.includes(name)),
    ...made.filter((name) => !current.includes(name)),
  ];
  const missing = await rowsOf<{ name: string }>(
    tx,
    sql`select name from unnest(${textArray(names)}) name where to_regclass(name) is null`,
  );
  return names.filter((table) => !missing.some(({ name }) => name === table));
}

async function* batchesOf(tx: Db, tables: readonly string[]): AsyncGenerator<Batch> {
  for (const table of tables) {
    await tx.execute(
      sql`declare dump no scroll cursor for select ${backedUpRow(sql`to_jsonb(t)`)} as row from ${sql.identifier(table)} t`,
    );
    for (;;) {
      const rows = await rowsOf<{ row: string }>(tx, sql.raw(`fetch ${BATCH} from dump`));
      if (rows.length === 0) break;
      yield { table, rows: rows.map(({ row }) => row) };
    }
    await tx.execute(sql`close dump`);
  }
}

/** A row's text in a backup, without its interaction token, which is a secret and would have expired anyway. */
export function backedUpRow(json: SQL): SQL {
  return sql`(${json} - 'token')::text`;
}

async function* linesOf(
  { migrations, rows: total, checked, batches }: Snapshot,
  progress: Progress,
): AsyncGenerator<string> {
  yield JSON.stringify({ format: FORMAT, version: VERSION, migrations, rows: total, checked });
  let done = 0;
  for await (const { table, rows } of batches) {
    yield `{"table":"${table}","rows":[${rows}]}`;
    done += rows.length;
    progress(done, total);
  }
  // A restore would refuse a file with the wrong count, so fail now and not on the day that it is needed.
  if (done !== total) throw new Error(`The backup got ${done} rows of ${total}.`);
}

async function* withChecksum(lines: AsyncIterable<string>): AsyncGenerator<string> {
  const hash = createHash("sha256");
  for await (const line of lines) {
    hash.update(line);
    yield `${line}\n`;
  }
  yield `${JSON.stringify({ sha256: hash.digest("hex") })}\n`;
}

/** Restores a backup completely or not at all, and returns its number of rows. */
export function restore(db: Db, input: Readable, progress: Progress): Promise<number> {
  return restoreAll(db, input, progress).catch((thrown: unknown) => {
    const error = driverError(thrown);
    if (error instanceof DatabaseProblem) throw error;
    if (error.code === DISK_FULL)
      throw new DatabaseProblem(
        "Postgres's disk is full, so nothing was restored: make room on it, and restore the same file again.",
      );
    throw new DatabaseProblem(
      `The restore failed (${error.message}): keep the file, and try again once that is mended.`,
    );
  });
}

function restoreAll(db: Db, input: Readable, progress: Progress): Promise<number> {
  return db.transaction(async (tx) => {
    await lockSchema(tx);
    await clearEmptySchema(tx);
    const total = await load(tx, input, progress).catch((error: unknown) => {
      const cause = driverError(error);
      throw BAD_ROWS.test(cause.code ?? "") ? new BadBackup(cause.message) : error;
    });
    await migrate(tx);
    const identities = await rowsOf<{ name: string; key: string }>(
      tx,
      sql`select table_name as name, column_name as key from information_schema.columns where is_identity = 'YES' and table_schema = current_schema()`,
    );
    for (const { name, key } of identities.filter((each) => BACKED_UP.includes(each.name))) {
      await tx.execute(
        sql`select setval(pg_get_serial_sequence(${name}, ${key}), max(${sql.identifier(key)})) from ${sql.identifier(name)}`,
      );
    }
    await tx.execute(sql`analyze`);
    return total;
  });
}

/**
 * Drops the empty tables of a bot that was started but never used, as they may be newer than the backup's.
 */
async function clearEmptySchema(tx: Db): Promise<void> {
  if ((await appliedMigrations(tx)) === 0) return;
  await migrate(tx);
  const filledByStarting = [schema.shards, schema.memberships].map((table): string => getTableName(table));
  for (const table of BACKED_UP.filter((name) => !filledByStarting.includes(name))) {
    await tx.execute(sql`lock table ${sql.identifier(table)}`);
    if ((await rowsOf(tx, sql`select 1 from ${sql.identifier(table)} limit 1`)).length === 0) continue;
    throw new DatabaseProblem(
      "The database is not empty, so nothing was restored: point DATABASE_URL or DATA_DIR at a new one.",
    );
  }
  await forgetMigrations(tx);
  for (const table of [...BACKED_UP, getTableName(schema.scoreBands), getTableName(schema.identifies)])
    await tx.execute(sql`drop table ${sql.identifier(table)} cascade`);
}

function load(tx: Db, input: Readable, progress: Progress): Promise<number> {
  let [done, total] = [0, 0];
  return readBackup(input, {
    header: ({ migrations, rows }) => {
      total = rows;
      return migrate(tx, migrations);
    },
    batch: async (name, rows, line) => {
      const table = sql.identifier(name);
      await tx.execute(
        sql`insert into ${table} select * from jsonb_populate_recordset(null::${table}, ${line}::text::jsonb -> 'rows')`,
      );
      done += rows.length;
      progress(done, total);
    },
  });
}
