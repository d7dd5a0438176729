import { and, eq, lte } from "drizzle-orm";
import { tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import type { Club } from "../club.js";
import { refuse } from "../refusal.js";
import { recordTrouble } from "../servers/troubles.js";
import { changeTournament } from "./change.js";
import { cancelled, held, startsByItself } from "./opening.js";
import { loadTournament, type Tournament } from "./record.js";

/** The tournament, if its time has come and its next step is to start by itself. */
export async function aboutToStart({ db, now }: Club, id: string): Promise<Tournament | null> {
  const due = and(eq(tournaments.id, id), eq(tournaments.state, "open"), lte(tournaments.startsAt, now()));
  const tournament = (await db.$count(tournaments, due)) > 0 ? await loadTournament(db, id) : null;
  return tournament && startsByItself(tournament, now()) ? tournament : null;
}

/** For a timed start whose boards could not be posted. */
export async function holdTournament(club: Club, id: string): Promise<void> {
  await changeTournament(club, id, async (tx, tournament, now) => {
    if (!startsByItself(tournament, now)) return refuse("tournament-started");
    const change = await held(tx, tournament, "boards", now);
    await recordTrouble({ ...club, db: tx }, tournament, "tournament", null);
    return succeed({ ...change, showAt: now });
  });
}

/** For a timed start in a channel where the server no longer allows games. */
export async function cancelForChannel(club: Club, id: string, homeChannelId: string): Promise<void> {
  await changeTournament(club, id, async (tx, tournament, now) =>
    startsByItself(tournament, now)
      ? succeed({ ...(await cancelled(tx, tournament, "channel", now)), homeChannelId, showAt: now })
      : refuse("tournament-started"),
  );
}
