import { count, isNotNull } from "drizzle-orm";
import type { Db } from "../db/database.js";
import { games, players, servers } from "../db/schema.js";

export interface Counts {
  readonly runningGames: number;
  readonly endedGames: number;
  readonly players: number;
  readonly servers: number;
}

/** Counts the whole database, whichever process asks. */
export async function countClub(db: Db): Promise<Counts> {
  const [{ all = 0, ended = 0 } = {}] = await db
    .select({ all: count(), ended: count(games.endedAt) })
    .from(games);
  return {
    runningGames: all - ended,
    endedGames: ended,
    players: await db.$count(players, isNotNull(players.name)),
    servers: await db.$count(servers),
  };
}
