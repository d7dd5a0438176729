import { createHash } from "node:crypto";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import split from "split2";
import { z } from "zod";
import { DatabaseProblem } from "./database.js";
import { knownMigrations } from "./migrations.js";

// A backup is gzipped JSON lines: a header, batches of rows in Postgres's JSON form, and a checksum.

export const FORMAT = "kalah-backup";
export const VERSION = 1;
const MAX_LINE = 100_000_000;

const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.number(),
  migrations: z.number(),
  rows: z.number(),
  /** Whether the database was checked for damage. Earlier releases did not do that. */
  checked: z.boolean().default(false),
});
const lineSchema = z.union([
  z.object({ table: z.string(), rows: z.array(z.unknown()) }),
  z.object({ sha256: z.string() }),
]);

export type Header = z.infer<typeof headerSchema>;

export interface BackupVisitor {
  header(header: Header): unknown;
  /** `line` is the batch as it is in the file, where no number has been rounded. */
  batch(table: string, rows: readonly unknown[], line: string): unknown;
}

/** A backup that this release cannot restore. */
export class BadBackup extends DatabaseProblem {
  constructor(
    readonly reason: string,
    message: string = `The file is damaged, or is no Kalah backup (${reason}), so nothing was restored: try another copy.`,
  ) {
    super(message);
  }
}

/** Hands a backup to `visitor` piece by piece, and returns its number of rows. Throws `BadBackup` unless it is whole. */
export function readBackup(input: Readable, visitor: BackupVisitor): Promise<number> {
  return readLines(input, visitor).catch((error: Error & { code?: string }) => {
    // Bad JSON and an overlong line have no code.
    const isUnreadable =
      error.code?.startsWith("Z_") ||
      error instanceof SyntaxError ||
      error.message === "maximum buffer reached";
    if (!isUnreadable) throw error;
    throw new BadBackup(error.message === "incorrect header check" ? "it is not gzipped" : error.message);
  });
}

async function readLines(input: Readable, visitor: BackupVisitor): Promise<number> {
  // split2 searches its whole unfinished line for every chunk, so the chunks are large.
  const lines: AsyncIterable<string> = pipeline(
    input,
    createGunzip({ chunkSize: 1 << 20 }),
    split("\n", { maxLength: MAX_LINE }),
    () => {},
  );
  const hash = createHash("sha256");
  let header: Header | undefined;
  let checksumSeen = false;
  let done = 0;
  for await (const line of lines) {
    if (checksumSeen) throw new BadBackup("it goes on after its checksum");
    if (header) {
      const read = lineSchema.safeParse(JSON.parse(line)).data;
      if (!read) throw new BadBackup("a line is not a batch of rows");
      if ("sha256" in read) {
        if (read.sha256 !== hash.copy().digest("hex")) throw new BadBackup("its checksum is wrong");
        checksumSeen = true;
      } else {
        await visitor.batch(read.table, read.rows, line);
        done += read.rows.length;
      }
    } else {
      header = headerSchema.safeParse(JSON.parse(line)).data;
      if (!header) throw new BadBackup("its header is wrong");
      if (header.version > VERSION || header.migrations > knownMigrations().length) {
        throw new BadBackup(
          "it is from a newer release",
          "The backup is from a newer release of Kalah, so nothing was restored: restore it with that release.",
        );
      }
      await visitor.header(header);
    }
    hash.update(line);
  }
  if (!checksumSeen || done !== header?.rows) throw new BadBackup("it is cut short");
  return done;
}
