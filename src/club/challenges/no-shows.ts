import { eq } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { players } from "../../db/schema.js";
import { lastMoveBy, sideToMove } from "../../kalah/sides.js";
import { type Club, DAY, HOUR, MINUTE } from "../club.js";
import { isSlow } from "../games/clock.js";
import type { GameEnd } from "../games/events.js";
import { isOwnBoardFailing } from "../games/own-boards.js";
import { type GameRecord, playerOn } from "../games/record.js";
import { TIME_TO_ARRIVE, timeForTurn } from "../games/turns.js";
import { loadPlayer, lockPlayers } from "../players/players.js";

const COUNTED_FOR = DAY;
/** How long somebody may not seek after their second no-show. The time doubles with each further one. */
const FIRST_REST = 5 * MINUTE;
const LONGEST_REST = HOUR;

/** Who never came to a game that they had sought: their time ran out, or their opponent gave up waiting. */
function absentee(running: GameRecord, { endReason, endedBy }: GameRecord, now: number): string | null {
  const { origins, series, game, deadline, pausedAt } = running;
  const side = sideToMove(game);
  if (!origins || (series?.number ?? 1) > 1 || !side || lastMoveBy(game, side) !== null) return null;
  // Where the bot cannot post, they may never have been told.
  if (!(origins[side] ?? running).canPost) return null;
  const waited = timeForTurn(running, game, side) - ((deadline ?? now) - now);
  const givenUpOn = endedBy !== side && !isSlow(running) && pausedAt === null && waited >= TIME_TO_ARRIVE;
  return endReason === "idle" || (endReason === "aborted" && givenUpOn) ? playerOn(running, side) : null;
}

/** Counts a no-show against a player who never came to the game that has just ended. */
export async function recordNoShow({ db: tx }: Club, { running, ended, at: now }: GameEnd): Promise<void> {
  const id = absentee(running, ended, now);
  // A player is not to blame if the bot could not turn their seek's message into a board.
  if (id === null || (await isOwnBoardFailing(tx, running.id, id))) return;
  const [player] = await lockPlayers(tx, [id]);
  if (!player) return;
  const noShows = [...player.noShows.filter((at) => at > now - COUNTED_FOR), now];
  await tx.update(players).set({ noShows }).where(eq(players.id, player.id));
}

/** When somebody who keeps failing to turn up may seek again. Null if they may now. */
export async function restsUntil(db: Db, id: string, now: number): Promise<number | null> {
  const noShows = (await loadPlayer(db, id))?.noShows ?? [];
  if (noShows.length < 2) return null;
  const until = Math.max(...noShows) + Math.min(FIRST_REST * 2 ** (noShows.length - 2), LONGEST_REST);
  return until > now ? until : null;
}
