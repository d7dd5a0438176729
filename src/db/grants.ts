import { type SQL, sql } from "drizzle-orm";
import { type Db, rowsOf, textArray } from "./database.js";

/** The roles behind Supabase's web API. They are named because their grants can outlive the defaults, as in a dump. */
const API_ROLES = ["anon", "authenticated", "service_role"];

/**
 * The statements that revoke what other roles got automatically on `tables` and their sequences: through default
 * privileges, as PUBLIC or as Supabase's API. Any other grant was the owner's choice, and stays.
 */
export async function revocations(db: Db, tables: readonly string[]): Promise<SQL[]> {
  const rows = await rowsOf<{ statement: string }>(
    db,
    sql`with tables as (select to_regclass(name)::oid as oid from unnest(${textArray(tables)}) name),
      ours as (select oid from tables union select objid from pg_depend
        where classid = 'pg_class'::regclass and refclassid = classid and refobjid in (select oid from tables))
    select distinct format('revoke all on %s from %s cascade', c.oid::regclass,
      case given.grantee when 0 then 'public' else given.grantee::regrole::text end) as statement
    from pg_class c join ours using (oid), aclexplode(relacl) given
    where pg_has_role(relowner, 'usage') and given.grantee <> relowner
      and (given.grantee = 0 or pg_get_userbyid(given.grantee) = any (${textArray(API_ROLES)})
        or given.grantee in (select (aclexplode(defaclacl)).grantee from pg_default_acl
          where defaclrole = relowner and defaclobjtype in ('r', 'S') and defaclnamespace in (0, relnamespace)))`,
  );
  return rows.map(({ statement }) => sql.raw(statement));
}
