import { eq } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import type { Club } from "../club.js";
import { touchLobbies } from "../lobby/touch.js";
import { REDRAW_GRACE } from "../posts.js";
import { type ClubResult, refuse } from "../refusal.js";
import { loadTournament, lockTournament, type Tournament, type TournamentChange } from "./record.js";

/** Somebody's change to a tournament that is not over. */
export function changeTournament(
  club: Club,
  id: string,
  decide: (tx: Db, tournament: Tournament, now: number) => Promise<ClubResult<TournamentChange>>,
): Promise<ClubResult<Tournament>> {
  return transact(club.db, async (tx) => {
    const tournament = await lockTournament(tx, id);
    if (!tournament) return refuse("no-such-tournament");
    if (tournament.state === "finished" || tournament.state === "cancelled") return refuse("tournament-over");
    const now = club.now();
    const changed = await decide(tx, tournament, now);
    if (!changed.ok) return changed;
    // A stream of clicks must not put off a redraw that is due already.
    const redrawAt = Math.min(tournament.redrawAt ?? Infinity, now + REDRAW_GRACE);
    await tx
      .update(tournaments)
      .set({ redrawAt, ...changed.value, version: tournament.version + 1 })
      .where(eq(tournaments.id, id));
    await touchLobbies(tx, tournament.serverId);
    return succeed((await loadTournament(tx, id)) as Tournament);
  });
}
