import { and, eq, type SQL } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { servers } from "../../db/schema.js";
import type { Club } from "../club.js";
import { DAY } from "../club.js";
import type { Claim } from "../jobs/job.js";
import { recordTrouble } from "../servers/troubles.js";

/** What Discord refused, and with which error code. */
export interface RefusedPost {
  readonly channelId: string;
  readonly code: number;
}

/** Unless a manager has picked a channel since the claim. */
function stillClaimed({ id, until }: Claim): SQL | undefined {
  return and(eq(servers.id, id), eq(servers.puzzleAt, until));
}

/** The coming midnight, in UTC. */
export function nextPuzzleAt(now: number): number {
  return (Math.floor(now / DAY) + 1) * DAY;
}

/** Schedules tomorrow's post. */
export async function puzzlePosted(club: Club, claim: Claim): Promise<void> {
  await club.db
    .update(servers)
    .set({ puzzleAt: nextPuzzleAt(club.now()) })
    .where(stillClaimed(claim));
}

/** Turns the daily puzzle off, and leaves word for the server's managers. */
export async function puzzleRefused(
  club: Club,
  claim: Claim,
  { channelId, code }: RefusedPost,
): Promise<void> {
  await transact(club.db, async (tx) => {
    const [server] = await tx
      .update(servers)
      .set({ puzzleChannelId: null, puzzleAt: null })
      .where(stillClaimed(claim))
      .returning({ id: servers.id });
    if (server) await recordTrouble({ ...club, db: tx }, { serverId: server.id, channelId }, "puzzle", code);
  });
}
