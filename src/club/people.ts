import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { type Db, subquery } from "../db/database.js";
import { nicknames, players } from "../db/schema.js";
import type { Person } from "./club.js";

/** Records somebody under their present names. */
export async function meet(db: Db, { id, name, nickname }: Person, serverId: string | null): Promise<void> {
  await db.insert(players).values({ id, name }).onConflictDoUpdate({ target: players.id, set: { name } });
  if (serverId === null) return;
  if (nickname === null) {
    await db.delete(nicknames).where(and(eq(nicknames.playerId, id), eq(nicknames.serverId, serverId)));
    return;
  }
  await db
    .insert(nicknames)
    .values({ playerId: id, serverId, name: nickname })
    .onConflictDoUpdate({ target: [nicknames.playerId, nicknames.serverId], set: { name: nickname } });
}

/** Meeting somebody locks their row, so two are always met in the same order. */
export async function meetAll(db: Db, people: readonly Person[], serverId: string | null): Promise<void> {
  for (const person of people.toSorted((a, b) => (a.id < b.id ? -1 : 1))) await meet(db, person, serverId);
}

/** The name by which a server knows a player. Null for the computer and for a deleted player. */
export function nameIn(serverId: SQLWrapper | string | null, playerId: SQLWrapper): SQL<string | null> {
  return subquery(sql`coalesce(
    (select n.name from nicknames n where n.player_id = ${playerId} and n.server_id = ${serverId}),
    (select p.name from players p where p.id = ${playerId}))`);
}
