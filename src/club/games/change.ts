import { eq, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { transact } from "../../db/database.js";
import { players, tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { recordNoShow } from "../challenges/no-shows.js";
import type { Club } from "../club.js";
import { touchLobbies } from "../lobby/touch.js";
import { REDRAW_GRACE } from "../posts.js";
import { rateFinishedGame } from "../ratings/rate-game.js";
import type { ClubResult } from "../refusal.js";
import { refuse } from "../refusal.js";
import { isShardAlive } from "./outages.js";
import type { GameRecord, RatingChange } from "./record.js";
import { loadGame, playerOn } from "./record.js";
import { startNextGame } from "./series.js";
import { whyUnrated } from "./terms.js";
import { countsForRating, flagFall } from "./turns.js";
import { withUnshownTimeBack } from "./unshown.js";
import type { GameChange } from "./writer.js";
import { saveChange } from "./writer.js";

/** Returning a null change saves nothing, and the caller gets the game as it is. */
export type Decide = (record: GameRecord, now: number) => ClubResult<GameChange | null>;

/**
 * Reads a game, decides and saves. If somebody else changed the game in between, it starts again, so
 * racing clicks take effect one after the other. A player who is out of time loses before anything is decided.
 * `onEnd` runs in the transaction that ends the game, if `decide` is what ended it.
 */
export async function changeGame(
  club: Club,
  id: string,
  decide: Decide,
  onEnd?: (tx: Db, record: GameRecord) => Promise<unknown>,
): Promise<ClubResult<GameRecord>> {
  for (;;) {
    const stored = await loadGame(club.db, id);
    if (!stored) return refuse("no-such-game");
    const now = club.now();
    const record = withUnshownTimeBack(stored, now);
    const flag = flagFall(record, now);
    if (flag && !(await isShardAlive(club, record.shardKey))) return refuse("busy");
    const decided = flag ? succeed(flag) : decide(record, now);
    if (!decided.ok) return decided;
    if (!decided.value && record === stored) return succeed(record);

    const change: GameChange = decided.value ? { redrawAt: now + REDRAW_GRACE, ...decided.value } : {};
    const saved =
      change.endedAt === undefined
        ? await saveChange(club.db, record, change)
        : await transact(club.db, async (tx) => {
            const ended = await saveChange(tx, record, change);
            if (!ended) return null;
            const ratingChanges = await recordResult(tx, ended, now);
            await recordNoShow(tx, record, ended, now);
            await startNextGame(tx, ended, now, club.random);
            if (ended.shared) await touchLobbies(tx, ended.serverId);
            if (!flag) await onEnd?.(tx, ended);
            return { ...ended, ratingChanges };
          });
    if (saved) return succeed(saved);
  }
}

/** Makes the game's tournament due to advance, records a computer level beaten, and updates the ratings. */
async function recordResult(tx: Db, record: GameRecord, now: number): Promise<RatingChange[]> {
  const { tournamentId, level, outcome, aided } = record;
  if (tournamentId) await tx.update(tournaments).set({ dueAt: now }).where(eq(tournaments.id, tournamentId));
  const winnerId = outcome && outcome !== "draw" ? playerOn(record, outcome) : null;
  if (level !== null && winnerId && !aided && !whyUnrated(record)) {
    await tx
      .update(players)
      .set({ bestLevel: sql`greatest(${players.bestLevel}, ${level})` })
      .where(eq(players.id, winnerId));
  }
  return countsForRating(record) ? rateFinishedGame(tx, record, now) : [];
}
