import { and, eq, isNotNull } from "drizzle-orm";
import { boards, challenges } from "../../db/schema.js";
import { bothHaveMoved } from "../../kalah/sides.js";
import { type Club, SECOND } from "../club.js";
import { type GameRecord, playerOn, sideOnTurn } from "../games/record.js";
import { refundLateBoard } from "../games/unshown.js";
import { type Claim, reschedule } from "../jobs/job.js";
import { markRedrawDue, markShown, updatePost } from "../posts.js";
import { hasBoardBehind, markBoardsBehind, markBoardsDue } from "./boards.js";

// In a game without a shared board, the clock waits for the own board of the player on turn. If they have none
// open, it runs, and alerts lead them back.

/** After this long the wait counts as a failed redraw, so that the opponent's board says that the clock is stopped. */
const OVERDUE_AFTER = 5 * SECOND;

/** What such a game has instead of a redraw. */
export async function followOwnBoards(club: Club, record: GameRecord, claim: Claim): Promise<void> {
  const side = record.unshownSince === null ? null : sideOnTurn(record);
  const playerId = side && playerOn(record, side);
  const awaited =
    playerId !== null &&
    ((await isBoardComing(club, record, playerId)) || (await hasBoardBehind(club.db, record, playerId)));
  if (awaited) await keepWaiting(club, record, claim);
  else await startClock(club, record);
  await markBoardsBehind(club, record);
}

async function keepWaiting(club: Club, record: GameRecord, claim: Claim): Promise<void> {
  const now = club.now();
  if (record.redrawFailures === 0 && now - record.turnStartedAt >= OVERDUE_AFTER) {
    await updatePost(club, "game", record.id, { redrawFailures: 1 });
    await club.db.execute(markBoardsDue(eq(boards.gameId, record.id), now));
  }
  // That board's edit ends the wait. This looks again in case the board turns out to be gone.
  await reschedule(club.db, claim, now + SECOND);
}

/** Whether their seek's message has yet to become their board. Its redraw is done only once that board is recorded. */
async function isBoardComing({ db }: Club, { id, game }: GameRecord, playerId: string): Promise<boolean> {
  if (bothHaveMoved(game)) return false;
  const { challengerId, gameId, redrawAt } = challenges;
  return (
    (await db.$count(challenges, and(eq(challengerId, playerId), eq(gameId, id), isNotNull(redrawAt)))) > 0
  );
}

export async function startClock(club: Club, record: GameRecord): Promise<void> {
  await refundLateBoard(club, record);
  const { id, version } = record;
  const locked = await markShown(club, "game", [{ id, version, messageId: null, delivered: true }]);
  if (locked.length > 0) await markRedrawDue(club, "game", id);
}
