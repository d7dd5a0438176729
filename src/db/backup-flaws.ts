import { createReadStream } from "node:fs";
import { getTableName, is } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { getTableConfig, PgTable } from "drizzle-orm/pg-core";
import { BadBackup, readBackup } from "./backup-reader.js";
import * as schema from "./schema.js";

// A backup of a damaged database has a right checksum too. What gives it away is rows that need other rows.

type Row = Readonly<Record<string, unknown>>;

export interface Inspection {
  /** Why a restore would fail, if it would. */
  readonly flaw: string | null;
  /** What a restore would bring back incomplete. Only looked for if the database was not checked for damage. */
  readonly loss: string | null;
  readonly checked: boolean;
  /** The number of rows in each table that has any. */
  readonly counts: ReadonlyMap<string, number>;
}

/** The schema's foreign keys. Each is one column, and refers to an `id`. */
const REFERENCES = Object.values<unknown>(schema)
  .filter((table) => is(table, PgTable))
  .flatMap((table) =>
    getTableConfig(table).foreignKeys.flatMap((key) => {
      const { columns, foreignTable } = key.reference();
      const [from, to] = [getTableName(table), getTableName(foreignTable)];
      return columns.map(({ name }) => ({ from, column: toSnakeCase(name), to }));
    }),
  );

/** Reads a backup through, without a database. */
export async function inspectBackup(file: string): Promise<Inspection> {
  const ids = new Map(REFERENCES.map(({ to }) => [to, new Set<unknown>()]));
  const counts = new Map<string, number>();
  const ratings = new RatingLedger();
  let checked = false;
  try {
    await readBackup(createReadStream(file), {
      header: (header) => {
        checked = header.checked;
      },
      batch: (table, rows) => {
        counts.set(table, (counts.get(table) ?? 0) + rows.length);
        const references = REFERENCES.filter(({ from }) => from === table);
        for (const row of rows as Row[]) {
          ids.get(table)?.add(row.id);
          const broken = references.find(({ column, to }) => row[column] && !ids.get(to)?.has(row[column]));
          if (broken) throw new BadBackup(`it lacks ${broken.to} that ${table} refers to`);
          if (!checked) ratings.add(table, row);
        }
      },
    });
  } catch (error) {
    if (!(error instanceof BadBackup)) throw error;
    return { flaw: error.reason, loss: null, checked, counts };
  }
  return { flaw: null, loss: ratings.loss(), checked, counts };
}

interface Account {
  inStanding: number;
  changes: number;
  /** After a void, a standing counts the voided games until it has been recomputed. */
  isStale: boolean;
}

/** Compares the games that each rating counts with the changes that it has been through. */
class RatingLedger {
  private readonly accounts = new Map<string, Account>();

  add(table: string, { pool, period, player_id, won, drawn, lost, deviation }: Row): void {
    if (table !== "standings" && table !== "rating_changes") return;
    // Only a season's ladder has changes, and a person who deleted their data leaves changes without a standing.
    if (!String(period).startsWith("season-") || String(player_id).startsWith("deleted-")) return;
    const key = `${pool} ${period} ${player_id}`;
    const account = this.accounts.get(key) ?? { inStanding: 0, changes: 0, isStale: false };
    this.accounts.set(key, account);
    if (table === "standings") account.inStanding = Number(won) + Number(drawn) + Number(lost);
    else account.changes += 1;
    account.isStale ||= deviation === null;
  }

  loss(): string | null {
    for (const { inStanding, changes, isStale } of this.accounts.values()) {
      if (inStanding < changes) return "it lacks some ratings";
      if (inStanding > changes && !isStale) return "it lacks some of the ratings' history";
    }
    return null;
  }
}
