import { sql } from "drizzle-orm";
import { DatabaseProblem, type Db, rowsOf, textArray } from "./database.js";

export const MAY_NOT_CREATE =
  "The user in DATABASE_URL may not create or change Kalah's tables: make that user the owner of the database, or of a schema.";

export const READ_ONLY =
  "The database is read-only: check that DATABASE_URL names no replica, and that the provider's quota is not used up";

interface Facts {
  encoding: string;
  readOnly: boolean;
  home: string | null;
  mayCreate: boolean | null;
  clash: string | null;
  /** Another schema that holds Kalah's tables, unless the address itself chooses the search path. */
  elsewhere: { schema: string; owner: string } | null;
}

/**
 * Throws unless the database is writable, is in UTF-8, and can create the tables and indexes in `newNames`.
 * It also refuses to begin a second set of tables, in which the games would seem to be gone.
 */
export async function checkSuitable(db: Db, newNames: readonly string[]): Promise<void> {
  const [facts] = await rowsOf<Facts>(
    db,
    sql`select current_setting('server_encoding') as encoding, current_schema() as home,
      current_setting('transaction_read_only')::boolean as "readOnly",
      has_schema_privilege(current_schema(), 'create') as "mayCreate",
      (select string_agg(name, ', ' order by name) from unnest(${textArray(newNames)}) name,
        pg_namespace n where nspname = current_schema()
        and (exists (select from pg_class where relnamespace = n.oid and relname = name)
          or exists (select from pg_type where typnamespace = n.oid and typname = name))) as clash,
      (select json_build_object('schema', relnamespace::regnamespace, 'owner', pg_get_userbyid(relowner))
        from pg_class c where relname = 'score_bands' and relname = any (${textArray(newNames)})
          and exists (select from pg_class where relname = 'rating_changes' and relnamespace = c.relnamespace)
          and (select source from pg_settings where name = 'search_path') <> 'client'
        order by oid limit 1) as elsewhere`,
  );
  const { encoding, readOnly, home, mayCreate, clash, elsewhere } = facts as Facts;
  if (encoding !== "UTF8") {
    throw new DatabaseProblem(
      `The database's encoding is ${encoding}, not UTF-8, so it has been left untouched: create one with ENCODING 'UTF8' TEMPLATE template0, and move any games there with "kalah backup" and "kalah restore".`,
    );
  }
  if (readOnly) throw new DatabaseProblem(`${READ_ONLY}.`);
  if (clash) {
    const names = clash.split(", ").slice(0, 3).join(", ");
    throw new DatabaseProblem(
      `The schema ${home} already has a table or another object with a name that Kalah needs (${names}), so the database has been left untouched: give Kalah a database or a schema of its own or, if the tables are Kalah's, connect as their owner.`,
    );
  }
  if (elsewhere) {
    throw new DatabaseProblem(
      `Kalah's tables are in the schema ${elsewhere.schema} and belong to the user ${elsewhere.owner}, so no second set was made: connect as that user, with the search path that it had. For a separate bot, name another schema in DATABASE_URL, with options=-csearch_path=NAME.`,
    );
  }
  if (newNames.length > 0 && !mayCreate) throw new DatabaseProblem(MAY_NOT_CREATE);
}
