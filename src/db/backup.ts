import { createHash } from "node:crypto";
import { pipeline as pipe, Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { getTableName, type SQL, sql } from "drizzle-orm";
import split from "split2";
import { z } from "zod";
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
import * as schema from "./schema.js";

// A backup is gzipped JSON lines: a header, batches of rows in Postgres's JSON form, and a checksum.
// Restoring migrates to the backup's schema, loads the rows and applies the remaining migrations, all in one
// transaction.

/** In foreign-key order. Score bands are left out, because triggers rebuild them, and so are identifies. */
export const BACKED_UP = [
  ...[schema.players, schema.nicknames, schema.blocks, schema.puzzleAttempts, schema.servers, schema.bars],
  ...[schema.moderationLog, schema.shards, schema.memberships, schema.tournaments, schema.entrants],
  ...[schema.byes, schema.challenges, schema.games, schema.messages, schema.notices, schema.reviews],
  ...[schema.threads, schema.standings, schema.ratingChanges, schema.seasons, schema.departures],
  ...[schema.troubles, schema.roleSetups, schema.roleGrants],
].map((table): string => getTableName(table));

const FORMAT = "kalah-backup";
const VERSION = 1;
const BATCH = 1000;
const MAX_LINE = 100_000_000;
const DISK_FULL = "53100";

const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.number(),
  migrations: z.number(),
  rows: z.number(),
});
const lineSchema = z.union([
  z.object({ table: z.string(), rows: z.array(z.unknown()) }),
  z.object({ sha256: z.string() }),
]);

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
      return writeSnapshot({ migrations, rows, batches: batchesOf(tx, tables) }, output, progress);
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

/** Counts by reading the rows themselves and not an index, so that a damaged table is noticed. */
export async function countRows(db: Db, tables: readonly string[]): Promise<number> {
  let rows = 0;
  for (const table of tables) rows += await db.$count(sql`${sql.identifier(table)}`, sql`xmin is not null`);
  return rows;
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
  { migrations, rows: total, batches }: Snapshot,
  progress: Progress,
): AsyncGenerator<string> {
  yield JSON.stringify({ format: FORMAT, version: VERSION, migrations, rows: total });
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

function damaged(reason: string): DatabaseProblem {
  return new DatabaseProblem(
    `The file is damaged, or is no Kalah backup (${reason}), so nothing was restored: try another copy.`,
  );
}

/**
 * Whether a restore failed because of the file. The codes are zlib's, and Postgres's for bad values, broken constraints
 * and unknown tables. Bad JSON and an overlong line have no code.
 */
function isBadFile(error: Error & { code?: string }): boolean {
  if (error.code) return /^(Z_|22|23|42P01)/.test(error.code);
  return error instanceof SyntaxError || error.message === "maximum buffer reached";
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
      if (!isBadFile(cause)) throw error;
      throw damaged(cause.message === "incorrect header check" ? "it is not gzipped" : cause.message);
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

async function load(tx: Db, input: Readable, progress: Progress): Promise<number> {
  // split2 searches its whole unfinished line for every chunk, so the chunks are large.
  const lines: AsyncIterable<string> = pipe(
    input,
    createGunzip({ chunkSize: 1 << 20 }),
    split("\n", { maxLength: MAX_LINE }),
    () => {},
  );
  const hash = createHash("sha256");
  let header: z.infer<typeof headerSchema> | undefined;
  let checksumSeen = false;
  let done = 0;
  for await (const line of lines) {
    if (checksumSeen) throw damaged("it goes on after its checksum");
    if (header) {
      const read = lineSchema.safeParse(JSON.parse(line)).data;
      if (!read) throw damaged("a line is not a batch of rows");
      if ("sha256" in read) {
        if (read.sha256 !== hash.copy().digest("hex")) throw damaged("its checksum is wrong");
        checksumSeen = true;
      } else {
        const table = sql.identifier(read.table);
        await tx.execute(
          sql`insert into ${table} select * from jsonb_populate_recordset(null::${table}, ${line}::text::jsonb -> 'rows')`,
        );
        done += read.rows.length;
        progress(done, header.rows);
      }
    } else {
      header = headerSchema.safeParse(JSON.parse(line)).data;
      if (!header) throw damaged("its header is wrong");
      if (header.version > VERSION || header.migrations > knownMigrations().length) {
        throw new DatabaseProblem(
          "The backup is from a newer release of Kalah, so nothing was restored: restore it with that release.",
        );
      }
      await migrate(tx, header.migrations);
    }
    hash.update(line);
  }
  if (!checksumSeen || done !== header?.rows) throw damaged("it is cut short");
  return done;
}
