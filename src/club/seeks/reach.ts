import { sql } from "drizzle-orm";
import { type Db, rowsOf } from "../../db/database.js";

/**
 * Whether a seek that is widened here could meet anybody. That takes another server which allows Anywhere, or somebody
 * else outside servers. For a server's member that is one who has lately looked for a game there. Outside servers any
 * other player counts, since otherwise nobody could be the first to look.
 *
 * Postgres stops at the first row that it finds, so only a bot with a single server reads the challenges.
 */
export async function hasOthersToReach(db: Db, serverId: string | null, playerId: string): Promise<boolean> {
  const isOther = sql`id is distinct from ${serverId}::text`;
  // A server has no settings until somebody plays there, and no membership if it has only the app's commands.
  const withSettings = sql`select from servers s where ${isOther} and anywhere
    and not exists (select from memberships m where m.id = s.id and forget_at is not null offset 0)`;
  const justJoined = sql`select from memberships m where ${isOther} and forget_at is null
    and not exists (select from servers s where s.id = m.id offset 0)`;
  const outside =
    serverId === null
      ? sql`select from players where id <> ${playerId} and name is not null`
      : sql`select from challenges where server_id is null and seek and challenger_id <> ${playerId}`;
  const [row] = await rowsOf<{ found: boolean }>(
    db,
    sql`select exists (${withSettings}) or exists (${justJoined}) or exists (${outside}) as found`,
  );
  return row?.found === true;
}
