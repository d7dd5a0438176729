import { join } from "node:path";
import { type SQL, sql } from "drizzle-orm";
import { Damage, type Db, rowsOf } from "./database.js";
import { folderProblem } from "./disk.js";
import { faultIn, type TableFiles } from "./table-files.js";

interface Table extends TableFiles {
  readonly id: number;
  /** Long values are kept in a table of their own, which goes by its owner's name here. */
  readonly name: string;
}

/** Postgres's own catalogues come first, because the rest of the list is read from them. */
function listTables(db: Db, which: SQL = sql`true`): Promise<Table[]> {
  return rowsOf<Table>(
    db,
    sql`select t.oid as id, coalesce(owner.relname, t.relname) as name, t.relkind = 'S' as "isNeverEmpty",
      pg_relation_filepath(t.oid) as rows,
      array(select pg_relation_filepath(indexrelid) from pg_index join pg_class i on i.oid = indexrelid
        where indrelid = t.oid and i.relam = (select oid from pg_am where amname = 'btree')) as indexes
    from pg_class t left join pg_class owner on owner.reltoastrelid = t.oid
    where t.relkind in ('r', 't', 'S') and t.relpersistence = 'p' and ${which} order by t.oid`,
  );
}

/** Reads all the files of the embedded database in `folder`, while play goes on. Throws `Damage` at the first fault. */
export async function checkFiles(db: Db, folder: string): Promise<void> {
  const look = ({ rows, indexes, isNeverEmpty }: Table): Promise<string | null> =>
    faultIn({
      rows: join(folder, rows),
      indexes: indexes.map((path) => join(folder, path)),
      isNeverEmpty,
    }).catch((error: NodeJS.ErrnoException) => {
      throw error.syscall ? folderProblem(folder, error) : error;
    });
  // A checkpoint brings the files up to date.
  await db.execute(sql`checkpoint`);
  for (const suspect of await listTables(db)) {
    if (!(await look(suspect))) continue;
    // A write in between can look like a fault, so look again while this transaction holds the only connection.
    await db.transaction(async (tx) => {
      await tx.execute(sql`checkpoint`);
      const [table] = await listTables(tx, sql`t.oid = ${suspect.id}`);
      const fault = table && (await look(table));
      if (fault) throw new Damage(folder, `table ${table.name}: ${fault}`, table.name);
    });
  }
}
