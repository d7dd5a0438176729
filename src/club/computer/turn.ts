import { TOP_LEVEL } from "../../engine/levels.js";
import type { Move } from "../../kalah/game.js";
import { type Club, SECOND } from "../club.js";
import { makeMove } from "../games/play.js";
import { type GameRecord, loadGame, waitsFor } from "../games/record.js";
import { markRedrawDue } from "../posts.js";
import { spendSearch } from "./search-budget.js";

const THINK_MS = SECOND;
/** For somebody who has used up their search time. */
const SHORT_THINK_MS = 50;

/**
 * Makes one move for the computer. It holds no lock while searching, and drops the move if the game has moved
 * on.
 */
export async function computerMove(club: Club, gameId: string): Promise<void> {
  const record = await loadGame(club.db, gameId);
  if (!record?.level || !waitsFor(record, null)) return;
  const { game, level, step, firstId, secondId } = record;
  const withinBudget = level < TOP_LEVEL || (await spendSearch(club, firstId ?? secondId ?? "", THINK_MS)).ok;
  const move = await choose(club, { game, level, ms: withinBudget ? THINK_MS : SHORT_THINK_MS });
  await makeMove(club, { gameId, playerId: null, step }, move);
  await markRedrawDue(club, "game", gameId);
}

/** Retries once, because the pool replaces a worker that has died. */
export function choose(
  club: Club,
  task: Pick<GameRecord, "game"> & { level: number; ms: number },
): Promise<Move> {
  const attempt = (): Promise<Move> =>
    club.engine.choose({ ...task, seed: Math.floor(club.random() * 2 ** 31) });
  return attempt().catch(attempt);
}
