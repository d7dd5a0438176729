import { eq } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { games, tournaments } from "../../db/schema.js";
import type { Club } from "../club.js";
import { changeMessage } from "../messages/messages.js";
import { subjectOf } from "../subjects.js";
import { pause } from "./pauses.js";
import type { GameRecord } from "./record.js";

/** The channel of the game's tournament, if the board is in another. */
export async function otherChannelOf({ db }: Club, record: GameRecord): Promise<string | null> {
  const [row] = await db
    .select({ channelId: tournaments.channelId })
    .from(tournaments)
    .where(eq(tournaments.id, record.tournamentId ?? ""));
  return row && row.channelId !== record.channelId ? row.channelId : null;
}

/** Has the board posted anew in that channel. The clock waits for it, as for a first board. */
export async function rehouseBoard({ db, now }: Club, { id }: GameRecord, channelId: string): Promise<void> {
  await transact(db, async (tx) => {
    if ((await pause(tx, eq(games.id, id), "board", at(now()))).length === 0) return;
    const to = {
      channelId,
      messageId: null,
      token: null,
      tokenExpiresAt: null,
      canPost: true,
      canEdit: true,
    };
    await changeMessage(tx, subjectOf("game", id), { ...to, stale: true, dueAt: now() });
  });
}
