import { eq } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { tournaments } from "../../db/schema.js";
import type { Club } from "../club.js";
import { touchLobbies } from "../lobby/touch.js";
import { recordTrouble } from "../servers/troubles.js";
import { MAX_WAIT_FOR_START, startsByItself } from "./opening.js";
import { loadTournament, lockTournament, type Tournament } from "./record.js";

/** The tournament, if its next step is to start by itself. */
export async function aboutToStart(db: Db, id: string): Promise<Tournament | null> {
  const [row] = await db.select({ state: tournaments.state }).from(tournaments).where(eq(tournaments.id, id));
  const tournament = row?.state === "open" ? await loadTournament(db, id) : null;
  return tournament && startsByItself(tournament) ? tournament : null;
}

/** It waits for Start, rather than start by itself at some hour when its players have gone. */
export async function holdTournament(club: Club, id: string): Promise<void> {
  await transact(club.db, async (tx) => {
    const tournament = await lockTournament(tx, id);
    if (!tournament || !startsByItself(tournament)) return;
    const now = club.now();
    await tx
      .update(tournaments)
      .set({
        startsAt: null,
        dueAt: now + MAX_WAIT_FOR_START,
        version: tournament.version + 1,
        redrawAt: now,
      })
      .where(eq(tournaments.id, id));
    await touchLobbies(tx, tournament.serverId);
    await recordTrouble({ ...club, db: tx }, tournament, "tournament", null);
  });
}
