import { and, eq, isNotNull } from "drizzle-orm";
import { challenges } from "../../db/schema.js";
import { bothHaveMoved } from "../../kalah/sides.js";
import { type Club, SECOND } from "../club.js";
import { type GameRecord, playerOn, sideOnTurn } from "../games/record.js";
import { refundLateBoard } from "../games/unshown.js";
import { type Claim, reschedule } from "../jobs/job.js";
import { markRedrawDue, markShown } from "../posts.js";
import { hasBoardBehind, markBoardsBehind } from "./boards.js";

// In a game without a shared board, the clock waits for the own board of the player on turn. If they have none
// open, it runs, and alerts lead them back.

/** What such a game has instead of a redraw. */
export async function followOwnBoards(club: Club, record: GameRecord, claim: Claim): Promise<void> {
  const side = record.unshownSince === null ? null : sideOnTurn(record);
  const playerId = side && playerOn(record, side);
  const awaited =
    playerId !== null &&
    ((await isBoardComing(club, record, playerId)) || (await hasBoardBehind(club, record, playerId)));
  // That board's edit ends the wait. This looks again in case the board turns out to be gone.
  if (awaited) await reschedule(club.db, claim, club.now() + SECOND);
  else await startClock(club, record);
  await markBoardsBehind(club, record);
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
