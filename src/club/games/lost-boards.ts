import { and, eq, isNull } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { games, tournaments } from "../../db/schema.js";
import type { Club } from "../club.js";
import { moveMessage } from "../posts.js";
import type { GameRecord } from "./record.js";
import { changeGames } from "./writer.js";

/** The channel of the game's tournament, if the board is in another. */
export async function otherChannelOf({ db }: Club, record: GameRecord): Promise<string | null> {
  const [row] = await db
    .select({ channelId: tournaments.channelId })
    .from(tournaments)
    .where(eq(tournaments.id, record.tournamentId ?? ""));
  return row && row.channelId !== record.channelId ? row.channelId : null;
}

/** Has the board posted anew in that channel. The clock waits for it, as for a first board. */
export async function rehouseBoard(club: Club, record: GameRecord, channelId: string): Promise<void> {
  const now = club.now();
  const unchanged = and(eq(games.id, record.id), eq(games.version, record.version), isNull(games.endedAt));
  const to = { channelId, messageId: null, token: null, tokenExpiresAt: null, canPost: true };
  await transact(club.db, async (db) => {
    const changed = await changeGames(db, unchanged, {
      unshownSince: record.unshownSince ?? now,
      redrawAt: now,
    });
    if (changed.length > 0) await moveMessage({ ...club, db }, "game", record.id, to);
  });
}
