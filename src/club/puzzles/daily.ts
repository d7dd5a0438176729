import { and, eq } from "drizzle-orm";
import { servers } from "../../db/schema.js";
import type { Club } from "../club.js";
import { DAY } from "../club.js";
import type { Claim } from "../jobs/job.js";

/** Schedules tomorrow's post. If Discord refused today's, turns the daily puzzle off instead. */
export async function puzzlePosted(
  club: Club,
  { id, until }: Claim,
  { refused }: { refused: boolean },
): Promise<void> {
  const tomorrow = (Math.floor(club.now() / DAY) + 1) * DAY;
  await club.db
    .update(servers)
    .set(refused ? { puzzleChannelId: null, puzzleAt: null } : { puzzleAt: tomorrow })
    .where(and(eq(servers.id, id), eq(servers.puzzleAt, until)));
}
