import { winningMove } from "../kalah/finish.js";
import { type Game, legalMoves, type Move, playAll } from "../kalah/game.js";
import type { Lines } from "../kalah/reasons/reasons.js";
import { gainOf, turnsAfter } from "../kalah/turns.js";
import type { Analyst } from "./analyst.js";
import { chooseBySkill } from "./levels.js";
import { playedOut, valueOfMove } from "./opening.js";

export interface LinesTask {
  readonly game: Game;
  /** The worse move and the better one. */
  readonly played: Move;
  readonly better: Move;
  readonly ms: number;
}

/** Each search gets this share of the time that is left. The first is the hardest, and its proof serves the rest. */
const SEARCH_SHARE = 0.6;
const TIE_SHARE = 0.1;
const MIN_MS = 0.2;
/** An estimated line is of use only for what happens at once. */
const ESTIMATED_TURNS = 4;

/** The lines of best play after two moves, under the game's own rules. */
export function findLines(
  analyst: Analyst,
  { game, played, better, ms }: LinesTask,
  now: () => number = () => performance.now(),
): Lines {
  const end = now() + ms;
  const lineAfter = (move: Move, by: number): { moves: string; proven: boolean } => {
    const share = (part: number): number => Math.max(MIN_MS, (by - now()) * part);
    let [moves, proven] = [move, true];
    for (let next = playAll(game, move); next.position.turn; ) {
      if (!proven && turnsAfter(game, moves).length > ESTIMATED_TURNS) break;
      const { best, exact } = plainestBest(analyst, next, share);
      proven &&= exact;
      moves += best;
      next = playAll(next, best);
    }
    return { moves, proven };
  };
  const [worse, best] = [lineAfter(played, end - ms / 2), lineAfter(better, end)];
  return { played: worse.moves, better: best.moves, proven: worse.proven && best.proven };
}

/** Of the best moves, the one that stores most at once, because a line that cashes in early is easier to follow. */
function plainestBest(
  analyst: Analyst,
  game: Game,
  share: (part: number) => number,
): { best: Move; exact: boolean } {
  const legal = legalMoves(game);
  const obvious = legal.length === 1 ? legal[0] : winningMove(game);
  if (obvious) return { best: obvious, exact: true };
  const { best, value, exact } = analyst.analyse(game, { ms: share(SEARCH_SHARE), goal: "proof" });
  if (!exact) return analyst.analyse(game, { ms: share(TIE_SHARE) });
  const gain = (move: Move): number => {
    const { history, position } = playAll(game, move);
    return gainOf(history.slice(-1)) + Number(position.turn === game.position.turn);
  };
  const isAsGood = (move: Move): boolean => {
    const found = valueOfMove(playedOut(game), move, (next) =>
      analyst.analyse(next, { ms: share(TIE_SHARE) }),
    );
    return found.exact && found.value === value;
  };
  // One seed in the store makes a move no plainer.
  const greedier = legal.filter((move) => gain(move) > Math.max(1, gain(best)));
  return { best: greedier.toSorted((a, b) => gain(b) - gain(a)).find(isAsGood) ?? best, exact };
}

/** The move other than `best` that looks best to somebody who sees two moves ahead. Null if there is no other. */
export function temptingMove(game: Game, best: Move): Move | null {
  const others = legalMoves(game).filter((move) => move !== best);
  if (others.length === 0) return null;
  return chooseBySkill(playedOut(game), { moves: 2, evaluates: false, noise: 0 }, null, () => 0, others);
}
