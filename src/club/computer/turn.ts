import { TOP_LEVEL } from "../../engine/levels.js";
import { pick } from "../../engine/random.js";
import { type Game, legalMoves, playAll } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { sideToMove } from "../../kalah/sides.js";
import { type Club, SECOND } from "../club.js";
import { actAsPlayer } from "../games/play.js";
import { type GameRecord, loadGame, waitsFor } from "../games/record.js";
import { afterMove, turnStart } from "../games/turns.js";
import { type Cost, spend } from "../limits/allowance.js";
import { type Guard, guardFor, ratedGuard } from "../study/guard.js";

// A turn takes at most five seconds and three edits of the board, however many moves it has. Its first moves
// are shown one at a time. When time is short, the rest are found in one search and shown together.

const THINKING: Cost = { ms: SECOND, optional: true };
/** How long the computer thinks against a player who has used up their allowance. */
const SHORT_THINK_MS = 50;
/** The player gets this long to see a move before the computer's extra move. Thinking time counts. */
const PAUSE_BEFORE_EXTRA_MOVE = 1.2 * SECOND;
const SHORTEST_PAUSE = 0.6 * SECOND;
/** How late in the turn a move may be searched alone. There must be time for that search and one more. */
const LAST_SINGLE_MOVE = 2.6 * SECOND;
/** How late a pause may end. There must be time for the scheduler to come round, and for one search. */
const LAST_PAUSE_END = 3.5 * SECOND;

/**
 * Makes the computer's next move, or all the rest of its turn. It holds no lock while searching, and drops the
 * moves if the game has moved on.
 */
export async function computerMove(club: Club, gameId: string): Promise<void> {
  const record = await loadGame(club.db, gameId);
  if (!record?.level || !waitsFor(record, null)) return;
  const { level, step, turnStartedAt, game: before } = record;
  const playerId = record.firstId ?? record.secondId ?? "";
  let { game, movedAtRandom } = record;
  const think = async (wholeTurn: boolean): Promise<void> => {
    const withinBudget = level < TOP_LEVEL || (await spend(club, playerId, THINKING)).ok;
    const ms = withinBudget ? THINKING.ms : SHORT_THINK_MS;
    const moves = await chooseMoves(club, { game, level, ms, wholeTurn });
    const played = playGuarded(club, await guardFor(club, playerId, record.serverId), game, moves);
    game = played.game;
    movedAtRandom ||= played.atRandom;
  };

  const began = club.now();
  const isFirstMove = turnStart(before) === before.history.length;
  await think(!isFirstMove && began - turnStartedAt > LAST_SINGLE_MOVE);
  const thinkAt = Math.max(began + PAUSE_BEFORE_EXTRA_MOVE, club.now() + SHORTEST_PAUSE);
  const movesAgain = (): boolean =>
    game.position.turn === before.position.turn && game.history.at(-1)?.kind === "sow";
  if (movesAgain() && thinkAt - turnStartedAt > LAST_PAUSE_END) await think(true);

  await actAsPlayer(club, { gameId, playerId: null, step }, (current, side, now) =>
    succeed({
      ...afterMove(current, side, game, now),
      step: step + game.history.length - before.history.length,
      showAt: now,
      movedAtRandom,
      ...(movesAgain() && { thinkAt }),
    }),
  );
}

/** The game after the computer's whole turn, in a vote game. */
export async function computerTurn(club: Club, start: Game, level: number): Promise<Game> {
  let game = start;
  while (sideToMove(game) === sideToMove(start)) {
    const moves = await chooseMoves(club, { game, level, ms: THINKING.ms, wholeTurn: true });
    game = playGuarded(club, await ratedGuard(club), game, moves).game;
  }
  return game;
}

/** Plays the engine's moves, up to the first that the guard does not pass. */
function playGuarded(
  club: Club,
  guard: Guard,
  start: Game,
  moves: string,
): { game: Game; atRandom: boolean } {
  let game = start;
  for (const move of moves) {
    if (givesAway(guard, game)) return { game: playedAtRandom(club, guard, game), atRandom: true };
    game = playAll(game, move);
  }
  return { game, atRandom: false };
}

/** Whether the engine's move would be advice on a running game. A forced move is none. */
function givesAway(guard: Guard, game: Game): boolean {
  return legalMoves(game).length > 1 && guard(game, "move") !== null;
}

/**
 * Moves at random for as long as the turn stays on guarded positions. Waiting would stick the game, and even a move
 * that is chosen to be bad would tell something.
 */
function playedAtRandom(club: Club, guard: Guard, start: Game): Game {
  let game = start;
  do game = playAll(game, pick(legalMoves(game), club.random));
  while (sideToMove(game) === sideToMove(start) && givesAway(guard, game));
  return game;
}

/** Asks the engine for moves, which must pass the guard before anybody sees them. It retries once, because the pool replaces a worker that has died. */
function chooseMoves(
  club: Club,
  task: Pick<GameRecord, "game"> & { level: number; ms: number; wholeTurn?: boolean },
): Promise<string> {
  const attempt = (): Promise<string> =>
    club.engine.choose({ ...task, seed: Math.floor(club.random() * 2 ** 31) });
  return attempt().catch(attempt);
}
