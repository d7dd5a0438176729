import { winningMove } from "../kalah/finish.js";
import { type Game, legalMoves, type Move } from "../kalah/game.js";
import { type Lines, reasonFor } from "../kalah/reasons/reasons.js";
import type { Analyst } from "./analyst.js";
import { findLines, temptingMove } from "./lines.js";
import { type Analysis, playedOut, valueOfMove } from "./opening.js";
import { isWorse } from "./study.js";

export interface HintTask {
  readonly game: Game;
  readonly ms: number;
}

export interface Hint {
  readonly move: Move;
  /** Whether the move is proven neither to be best nor to win. */
  readonly guess: boolean;
  /** The lines of the move and of a worse one that tempts, if they show a reason. */
  readonly lines?: Lines;
}

/** The shares of the time for finding the move, and for making sure that the tempting one is worse. The lines get the rest. */
const MOVE_SHARE = 0.7;
const RIVAL_SHARE = 0.1;

/** Proves a win first, which is quicker, so that a move which keeps it is at hand if the best cannot be proven in time. */
function bestOrWinning(analyst: Analyst, { game, ms }: HintTask, now: () => number): Analysis {
  const end = now() + ms;
  const first = analyst.analyse(game, { ms, goal: "win" });
  if (first.exact || !first.wins) return first;
  const known = first.lower === undefined ? undefined : { move: first.best, value: first.lower };
  const second = analyst.analyse(game, { ms: end - now(), goal: "proof", known });
  return second.exact || second.wins ? second : first;
}

/** The move to advise, and why. The game must not be over. */
export function findHint(
  analyst: Analyst,
  { game, ms }: HintTask,
  now: () => number = () => performance.now(),
): Hint {
  const end = now() + ms;
  const legal = legalMoves(game);
  const obvious = legal.length === 1 ? legal[0] : winningMove(game);
  if (obvious) return { move: obvious, guess: false };
  const found = bestOrWinning(analyst, { game, ms: ms * MOVE_SHARE }, now);
  const hint = { move: found.best, guess: !found.exact && !found.wins };
  const played = temptingMove(game, hint.move) as Move;
  const rival = valueOfMove(playedOut(game), played, (next) =>
    analyst.analyse(next, { ms: ms * RIVAL_SHARE }),
  );
  if (!isWorse(rival, found)) return hint;
  const lines = findLines(analyst, { game, played, better: hint.move, ms: end - now() }, now);
  return reasonFor(game, lines) ? { ...hint, lines } : hint;
}
