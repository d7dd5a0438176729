import { eq } from "drizzle-orm";
import { tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, type ClubEvent, inTransaction } from "../club.js";
import { publish } from "../events.js";
import { addMessages, REDRAW_GRACE, touchMessages } from "../messages/messages.js";
import { POSTING } from "../messages/outcomes.js";
import { type ClubResult, refuse } from "../refusal.js";
import type { InServer } from "../servers/events.js";
import { subjectOf } from "../subjects.js";
import type { TournamentRow } from "./record.js";
import {
  loadTournament,
  lockTournament,
  postOf,
  readAhead,
  type Tournament,
  type TournamentChange,
} from "./record.js";

/** A tournament has been created or changed. */
export const tournamentChanged: ClubEvent<InServer> = { name: "tournamentChanged" };

export async function insertTournament(club: Club, row: TournamentRow, showAt: number): Promise<void> {
  await club.db.insert(tournaments).values(row);
  const subject = subjectOf("tournament", row.id);
  const shown = showAt > club.now() ? POSTING : null;
  await addMessages(club.db, { ...postOf(row), subject, view: "tournament", shown, dueAt: showAt });
  await publish(club, club.db, tournamentChanged, row);
}

/** Saves and redraws a tournament that the caller has locked. The change is empty if only entrants changed. */
export async function saveTournament(
  club: Club,
  row: Pick<TournamentRow, "id" | "serverId">,
  { showAt = club.now() + REDRAW_GRACE, ...change }: TournamentChange,
): Promise<void> {
  const tx = club.db;
  if (Object.keys(change).length > 0)
    await tx.update(tournaments).set(change).where(eq(tournaments.id, row.id));
  await touchMessages(tx, subjectOf("tournament", row.id), showAt);
  await publish(club, tx, tournamentChanged, row);
}

/** Decides on a change, inside the transaction that has locked the tournament. */
export type Decision = (
  club: Club,
  tournament: Tournament,
  now: number,
) => Promise<ClubResult<TournamentChange>>;

/** Locks a tournament that is not over, and saves what `decide` returns. */
export async function changeTournament(
  club: Club,
  id: string,
  decide: Decision,
): Promise<ClubResult<Tournament>> {
  await readAhead(club.db, id);
  return inTransaction(club, async (club, tx) => {
    const tournament = await lockTournament(tx, id);
    if (!tournament) return refuse("no-such-tournament");
    if (tournament.state === "finished" || tournament.state === "cancelled") return refuse("tournament-over");
    const now = club.now();
    const changed = await decide(club, tournament, now);
    if (!changed.ok) return changed;
    await saveTournament(club, tournament, changed.value);
    return succeed((await loadTournament(tx, id)) as Tournament);
  });
}
