import type { Game, Move } from "../kalah/game.js";
import { formatMoves } from "../kalah/notation.js";
import { statesOf } from "../kalah/states.js";
import type { Analyst } from "./analyst.js";
import type { Finding } from "./findings.js";
import { findLines, temptingMove } from "./lines.js";
import { decidingMove } from "./story.js";
import { HOPELESS, judgeMoves, type MoveReview } from "./verdicts.js";

/** The lines of one mistake may take this share of the time that is left, and those of a best move this much. */
const MISTAKE_SHARE = 0.5;
const BEST_MOVE_SHARE = 0.15;
const MIN_MS = 1;

/** A mistake's lines are looked for again until they are as certain as its cost. A best move's are tried once. */
function wantsLines({ mistake, lines, proven, forced, wins, cost, side, before }: MoveReview): boolean {
  if (mistake) return !lines || (proven && !lines.proven);
  const hasHope = (side === "first" ? before : -before) > -HOPELESS;
  return !lines && proven && cost === 0 && !forced && !wins && hasHope;
}

/** Whether any move from the index `from` on has yet to get its lines. */
export function lacksLines(game: Game, findings: readonly Finding[], from: number): boolean {
  return judgeMoves(game, findings).slice(from).some(wantsLines);
}

/** Adds lines until the time is up: the deciding move's first, then the other mistakes', then the best moves'. */
export function withLines(
  analyst: Analyst,
  game: Game,
  known: readonly Finding[],
  { from, end, now }: { from: number; end: number; now: () => number },
): Finding[] {
  const findings = [...known];
  const [moves, states, played] = [judgeMoves(game, findings), statesOf(game), formatMoves(game)];
  const deciding = decidingMove(game, moves);
  const urgency = ([index, { mistake }]: [number, MoveReview]): number =>
    Number(index === deciding) + Number(mistake);
  // Late positions come first, because they are quick to prove.
  const wanted = [...moves.entries()]
    .filter(([index, move]) => index >= from && wantsLines(move))
    .reverse()
    .sort((a, b) => urgency(b) - urgency(a));
  for (const [index, { mistake, best }] of wanted) {
    const ms = (end - now()) * (mistake ? MISTAKE_SHARE : BEST_MOVE_SHARE);
    if (ms < MIN_MS) break;
    const [state, better] = [states[index] as Game, best as Move];
    const worse = mistake ? played.charAt(index) : (temptingMove(state, better) as Move);
    const lines = findLines(analyst, { game: state, played: worse, better, ms }, now);
    findings[index] = { ...(findings[index] as Finding), lines };
  }
  return findings;
}
