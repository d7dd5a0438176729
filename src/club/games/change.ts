import type { Db } from "../../db/database.js";
import { transact } from "../../db/database.js";
import { succeed } from "../../kalah/result.js";
import type { Club } from "../club.js";
import { publish } from "../events.js";
import { REDRAW_GRACE } from "../messages/messages.js";
import { queueNotices } from "../notifications/outbox.js";
import type { ClubResult } from "../refusal.js";
import { refuse } from "../refusal.js";
import { noticesOf } from "./alerts.js";
import { gameEnded } from "./events.js";
import { isShardAlive } from "./outages.js";
import { withTimeBack } from "./pauses.js";
import type { GameRecord } from "./record.js";
import { loadGame } from "./record.js";
import { countsForRating, flagFall } from "./turns.js";
import type { GameChange } from "./writer.js";
import { saveChange } from "./writer.js";

/** A finished game has no more use for the times of its last clicks. */
const NO_CLICKS = { firstClickedAt: null, secondClickedAt: null };

/** Returning a null change saves nothing, and the caller gets the game as it is. */
export type Decide = (record: GameRecord, now: number) => ClubResult<GameChange | null>;

/**
 * Reads a game, decides and saves. If somebody else changed the game in between, it starts again, so
 * racing clicks take effect one after the other. A player who is out of time loses before anything is decided.
 * `onEnd` runs in the transaction that ends the game, if `decide` is what ended it.
 * A caller that has just read the game passes that record in place of the id, which spares the first read.
 */
export async function changeGame(
  club: Club,
  game: string | GameRecord,
  decide: Decide,
  onEnd?: (tx: Db, record: GameRecord) => Promise<unknown>,
): Promise<ClubResult<GameRecord>> {
  const id = typeof game === "string" ? game : game.id;
  for (let given = typeof game === "string" ? null : game; ; given = null) {
    const stored = given ?? (await loadGame(club.db, id));
    if (!stored) return refuse("no-such-game");
    const now = club.now();
    const record = withTimeBack(stored, now);
    const flag = flagFall(record, now);
    if (flag && !(await isShardAlive(club, record.shardKey))) return refuse("busy");
    const decided = flag ? succeed(flag) : decide(record, now);
    if (!decided.ok) return decided;
    if (!decided.value && record === stored) return succeed(record);

    const change: GameChange = decided.value ? { showAt: now + REDRAW_GRACE, ...decided.value } : {};
    const told = noticesOf(record, change);
    let isOutdated = false;
    const readAgain = (): void => {
      isOutdated = true;
    };
    const saved =
      change.endedAt === undefined && told.length === 0
        ? await saveChange(club.db, record, change, now)
        : await transact(club.db, async (tx) => {
            const changed = await saveChange(
              tx,
              record,
              change.endedAt ? { ...change, ...NO_CLICKS } : change,
              now,
            );
            if (!changed) return null;
            if (changed.endedAt !== null)
              await publish(club, tx, gameEnded, { running: record, ended: changed, at: now, readAgain });
            if (changed.endedAt !== null && !flag) await onEnd?.(tx, changed);
            await queueNotices(tx, told, now);
            return changed;
          });
    // The listeners may have rated it. Reading that after the commit keeps the locks short.
    if (saved)
      return succeed(((isOutdated || countsForRating(saved)) && (await loadGame(club.db, id))) || saved);
  }
}
