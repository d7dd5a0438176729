import { eq } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import type { Club, ClubEvent } from "../club.js";
import { publish } from "../events.js";
import { addMessages, REDRAW_GRACE, touchMessages } from "../messages/messages.js";
import { type ClubResult, refuse } from "../refusal.js";
import type { InServer } from "../servers/events.js";
import { subjectOf } from "../subjects.js";
import type { TournamentRow } from "./record.js";
import { loadTournament, lockTournament, type Tournament, type TournamentChange } from "./record.js";

/** A tournament has been created or changed. */
export const tournamentChanged: ClubEvent<InServer> = { name: "tournamentChanged" };

export async function insertTournament(
  club: Club,
  tx: Db,
  row: TournamentRow,
  showAt: number,
): Promise<void> {
  const { id, serverId, shardKey, channelId } = row;
  await tx.insert(tournaments).values(row);
  await addMessages(tx, {
    subject: subjectOf("tournament", id),
    view: "tournament",
    serverId,
    shardKey,
    channelId,
    dueAt: showAt,
  });
  await publish(club, tx, tournamentChanged, row);
}

/** The caller has locked the tournament. An empty change is for one whose entrants have changed. */
export async function saveTournament(
  club: Club,
  tx: Db,
  row: Pick<TournamentRow, "id" | "serverId">,
  { showAt = club.now() + REDRAW_GRACE, ...change }: TournamentChange,
): Promise<void> {
  if (Object.keys(change).length > 0)
    await tx.update(tournaments).set(change).where(eq(tournaments.id, row.id));
  await touchMessages(tx, subjectOf("tournament", row.id), showAt);
  await publish(club, tx, tournamentChanged, row);
}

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
    await saveTournament(club, tx, tournament, changed.value);
    return succeed((await loadTournament(tx, id)) as Tournament);
  });
}
