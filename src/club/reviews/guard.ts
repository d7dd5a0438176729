import type { Db } from "../../db/database.js";
import { stepsOf } from "../../engine/findings.js";
import { type GameRecord, runningGames } from "../games/record.js";
import { guardOf } from "../study/guard.js";

/**
 * Whether a game from a given position may have been set up to get the engine's view of one of the person's running
 * games. One that began before them cannot have been, so a rematch does not hide the review of the same deal.
 */
export async function copiesRunningGame(db: Db, record: GameRecord, playerId: string): Promise<boolean> {
  if (record.startPosition === null) return false;
  const running = await runningGames(db, playerId);
  const older = running.filter(({ level, startedAt }) => level === null && startedAt <= record.startedAt);
  const isGuarded = guardOf(older.map(({ game }) => game));
  return stepsOf(record.game).some(({ game }) => isGuarded(game));
}
