import { and, eq } from "drizzle-orm";
import { servers } from "../../db/schema.js";
import type { Club } from "../club.js";
import { DAY } from "../club.js";
import type { Claim } from "../jobs/job.js";

/** After a day's post. A channel that refused it is forgotten, rather than tried for ever. */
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
