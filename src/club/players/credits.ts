// Who may be named in what the bot posts by itself.

import { and, eq, inArray, isNotNull, isNull, not, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { bars, nicknames, players } from "../../db/schema.js";

export interface Credit {
  readonly id: string;
  /** Their nickname in the server, if they have one. It is not escaped. */
  readonly name: string;
  readonly username: string | null;
}

/** These people in the order given, without those who stay unnamed, are barred here or have deleted their data. */
export async function creditsOf(db: Db, serverId: string, ids: readonly string[]): Promise<Credit[]> {
  const { id, username } = players;
  const rows = await db
    .select({ id, username, name: sql<string>`coalesce(${nicknames.name}, ${players.name})` })
    .from(players)
    .leftJoin(nicknames, and(eq(nicknames.playerId, id), eq(nicknames.serverId, serverId)))
    .leftJoin(bars, and(eq(bars.userId, id), eq(bars.serverId, serverId)))
    .where(and(inArray(id, [...ids]), isNotNull(players.name), not(players.unnamed), isNull(bars.userId)));
  return rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}
