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
  const awaited = playerId !== null && (await hasBoardBehind(club, record, playerId));
  // That board's edit ends the wait. This looks again in case the board turns out to be gone.
  if (awaited) await reschedule(club.db, claim, club.now() + SECOND);
  else await startClock(club, record);
  await markBoardsBehind(club, record);
}

export async function startClock(club: Club, record: GameRecord): Promise<void> {
  await refundLateBoard(club, record);
  const { id, version } = record;
  const locked = await markShown(club, "game", [{ id, version, messageId: null, delivered: true }]);
  if (locked.length > 0) await markRedrawDue(club, "game", id);
}
