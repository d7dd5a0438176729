import { and, eq, isNull, sql } from "drizzle-orm";
import { type Db, placeholders, preparedOnce } from "../../db/database.js";
import { challenges, lobbies } from "../../db/schema.js";

const { id } = placeholders("id");

/** What a touch writes. */
export const TOUCHED = { touched: true, dueAt: sql`least(${lobbies.dueAt}, ${lobbies.quietUntil})` };

// Whoever fails to get the advisory lock leaves the touch to its holder, instead of waiting for the row.
const touch = preparedOnce((db) =>
  db
    .update(lobbies)
    .set(TOUCHED)
    .where(
      sql`${lobbies.id} = ${id} and case when ${lobbies.touched} then false
        else pg_try_advisory_xact_lock(hashtextextended('lobby ' || ${id}::text, 0)) end`,
    )
    .prepare("touch_lobby"),
);

/**
 * Says that what a server's lobby lists may have changed. It never waits for another caller, so it may come
 * anywhere in a transaction, whatever the order of locks. Outside one, it must come after the change.
 */
export async function touchLobbies(tx: Db, serverId: string | null): Promise<void> {
  if (serverId !== null) await touch(tx).execute({ id: serverId });
}

/** The same for every server in which a person is waiting. Call it before their challenges are closed. */
export async function touchLobbiesOf(tx: Db, playerId: string): Promise<void> {
  const { serverId, challengerId, state, opponentId } = challenges;
  const waiting = and(eq(challengerId, playerId), eq(state, "open"), isNull(opponentId));
  for (const row of await tx.selectDistinct({ serverId }).from(challenges).where(waiting).orderBy(serverId))
    await touchLobbies(tx, row.serverId);
}
