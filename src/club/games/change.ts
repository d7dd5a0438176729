import { eq, sql } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { players, tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import type { Club } from "../club.js";
import { REDRAW_GRACE } from "../posts.js";
import { rateFinishedGame } from "../ratings/rate-game.js";
import { type ClubResult, refuse } from "../refusal.js";
import { rememberWritten, takeLastWritten } from "./last-written.js";
import { isShardAlive } from "./outages.js";
import { type GameRecord, loadGame, playerOn } from "./record.js";
import { countsForRating, flagFall, type GameChange } from "./turns.js";
import { writeGame, writeGameWithOthers } from "./writer.js";

/** Null changes nothing, and the caller gets the game as it stands. */
export type Decide = (record: GameRecord, now: number) => ClubResult<GameChange | null>;

/**
 * The one way in which a game changes. The write holds only if nobody else wrote since the read;
 * otherwise the decision is made again, so racing clicks take effect one after the other.
 * A flag that has fallen comes before whatever was asked.
 */
export async function changeGame(
  club: Club,
  id: string,
  decide: Decide,
  onEnd?: (tx: Db, record: GameRecord) => Promise<unknown>,
): Promise<ClubResult<GameRecord>> {
  for (let guess = takeLastWritten(club, id); ; guess = null) {
    const record = guess ?? (await loadGame(club.db, id));
    if (!record) return refuse("no-such-game");
    const now = club.now();
    const flag = flagFall(record, now);
    if (flag && guess) continue;
    if (flag && !(await isShardAlive(club, record.shardKey))) return refuse("busy");
    const change = flag ? succeed(flag) : decide(record, now);
    // Only a write can show that a guess was right.
    if (guess && !(change.ok && change.value)) continue;
    if (!change.ok) return change;
    if (!change.value) return succeed(record);

    const next = { ...record, version: record.version + 1, redrawAt: now + REDRAW_GRACE, ...change.value };
    const saved =
      next.endedAt === record.endedAt
        ? await writeGameWithOthers(club.db, next)
        : await transact(club.db, async (tx) => {
            const ended = await writeGame(tx, next);
            if (!ended) return null;
            const changes = await conclude(tx, ended, now);
            if (!flag) await onEnd?.(tx, ended);
            return { ...ended, changes };
          });
    if (!saved) continue;
    rememberWritten(club, saved);
    return succeed(saved);
  }
}

async function conclude(tx: Db, record: GameRecord, now: number): Promise<GameRecord["changes"]> {
  const { tournamentId, level, outcome, aided } = record;
  if (tournamentId) await tx.update(tournaments).set({ dueAt: now }).where(eq(tournaments.id, tournamentId));
  const winnerId = outcome && outcome !== "draw" ? playerOn(record, outcome) : null;
  if (level !== null && winnerId && !aided) {
    await tx
      .update(players)
      .set({ bestLevel: sql`greatest(${players.bestLevel}, ${level})` })
      .where(eq(players.id, winnerId));
  }
  return countsForRating(record) ? rateFinishedGame(tx, record, now) : [];
}
