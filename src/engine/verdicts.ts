import { winnerOf } from "../kalah/ending.js";
import { winningMove } from "../kalah/finish.js";
import type { Game, Move } from "../kalah/game.js";
import type { Lines } from "../kalah/reasons/reasons.js";
import type { Side } from "../kalah/sides.js";
import { boundsFor, type Finding, isExact, type Step, stepsOf, within } from "./findings.js";

/** The verdict on one move of a game. Stored as JSON. */
export interface MoveReview {
  readonly side: Side;
  /**
   * The best move, which is the one played if that cost nothing. Null if it seems to cost, but none is clearly better.
   */
  readonly best: Move | null;
  readonly forced: boolean;
  /** Whether the move ended the game with a win for the mover. */
  readonly wins: boolean;
  /** The first side's margin before and after the move, with best play to the last seed. */
  readonly before: number;
  readonly after: number;
  readonly beforeProven: boolean;
  readonly afterProven: boolean;
  /** Seeds of margin that the move gave up. */
  readonly cost: number;
  /** Whether `before`, `after` and `best` are all proven, and so the cost too. */
  readonly proven: boolean;
  /**
   * Whether the move lost enough to matter, and by more than search noise could explain. One that keeps a won game
   * won is no mistake, and nor is one in a game that is hopeless already.
   */
  readonly mistake: boolean;
  /** For a mistake, its line and the best move's. For a best move, a tempting move's line and its own, as the better. */
  readonly lines?: Lines;
  /** Set if the move followed a hint. It is "wrong" if it would otherwise be a mistake. */
  readonly hint?: "followed" | "wrong";
}

/** The cost that brings a move's accuracy down to 37%. */
const ACCURACY_SCALE = 4;
/** A smaller cost than this may be search noise. */
export const NOTABLE_COST = 2;
/**
 * A mistake in a lost game must cost at least CLEAR_COST. So must an unproven one, with CLEAR_SEARCH_MS of search
 * behind each of its two values.
 */
export const CLEAR_COST = 6;
const CLEAR_SEARCH_MS = 200;
/** A cost this large cannot be noise, because searches of CLEAR_SEARCH_MS disagree by far less. */
export const VAST_COST = 24;
/** A player who is this far behind with best play has nothing left to throw away. The second player starts 8 behind. */
export const HOPELESS = 12;

/** Judges every move. `findings` has one entry for each position, and must have been through `shareBounds`. */
export function judgeMoves(game: Game, findings: readonly Finding[]): MoveReview[] {
  const steps = stepsOf(game);
  const values = valuesOf(steps, findings);
  return steps.slice(0, -1).map(({ game: state, sign, played, forced }, index) => {
    const [from, to] = findings.slice(index) as [Finding, Finding];
    const wins = index === game.history.length - 1 && winnerOf(game.position) === state.position.turn;
    // A move that wins by a majority ends the game, so it costs nothing, whatever playing on would have gained.
    const stops = wins && game.ending?.reason === "majority";
    const [before, after] = [values[index], values[stops ? index : index + 1]] as [number, number];
    const afterProven = isExact(stops ? from : to);
    const cost = sign * (before - after) + 0;
    const proven = isExact(from) && afterProven && (cost === 0 || from.solved);
    const advised = winningMove({ ...state, rules: game.rules }) ?? from.best;
    const hasAdvice = advised !== played && (proven || cost >= NOTABLE_COST);
    const best = cost === 0 || (wins && advised === played) ? played : hasAdvice ? advised : null;
    const holds = proven || isClearLoss(sign, from, to, after);
    const mistake = !wins && best !== null && holds && matters(sign * before, sign * after, proven);
    // A deeper search may have named another best move since the lines were found.
    const lines = from.lines?.better[0] === best && (mistake || cost === 0) ? from.lines : undefined;
    return {
      side: sign > 0 ? "first" : "second",
      best,
      forced,
      wins,
      before,
      after,
      beforeProven: isExact(from),
      afterProven,
      cost,
      proven,
      mistake,
      ...(lines && { lines }),
    };
  });
}

/** Whether going from one margin to the other, both the mover's, is worth calling a mistake. */
export function matters(before: number, after: number, proven: boolean): boolean {
  if (after > 0 || before <= -HOPELESS) return false;
  const least = before < 0 ? CLEAR_COST : proven ? 1 : NOTABLE_COST;
  return before - after >= least;
}

/** Each position's value, from the last one back: what the move played led to, unless another move was notably better. */
function valuesOf(steps: readonly Step[], findings: readonly Finding[]): number[] {
  const values: number[] = [];
  for (const [index, { sign, played, forced }] of [...steps.entries()].reverse()) {
    const finding = findings[index] as Finding;
    const own = within(finding, Math.round(finding.estimate)) + 0;
    const next = values[index + 1] ?? own;
    const missed = !forced && finding.best !== played && sign * (own - next) >= NOTABLE_COST;
    values[index] = missed ? own : within(finding, next);
  }
  return values;
}

/**
 * Whether an unproven cost is more than search noise. Either the bounds prove the loss, or it is large even by the more
 * favourable of the two values for the position after the move. Unless the loss is vast, the better move must also be
 * proven best or have been chosen by two searches.
 */
function isClearLoss(sign: Step["sign"], from: Finding, to: Finding, after: number): boolean {
  const searched = (finding: Finding): boolean => isExact(finding) || finding.estimateMs >= CLEAR_SEARCH_MS;
  if (from.solved && boundsFor(sign, from)[0] - boundsFor(sign, to)[1] >= NOTABLE_COST) return true;
  const kept = Math.max(sign * after, sign * within(to, to.estimate));
  const enough = from.solved || from.steady ? CLEAR_COST : VAST_COST;
  const isFirm = from.solved || from.estimateMs >= CLEAR_SEARCH_MS;
  return isFirm && searched(to) && sign * within(from, from.estimate) - kept >= enough;
}

export interface Accuracy {
  readonly percent: number;
  readonly proven: boolean;
}

/** A side's accuracy from 0 to 100, over the moves in which it had a choice. Null if it never had one. */
export function accuracyOf(review: readonly MoveReview[], side: Side): Accuracy | null {
  const chosen = review.filter((move) => move.side === side && !move.forced);
  if (chosen.length === 0) return null;
  const total = chosen.reduce(
    (sum, { cost, wins, hint }) => sum + (wins || hint ? 1 : Math.exp(-cost / ACCURACY_SCALE)),
    0,
  );
  return { percent: Math.round((100 * total) / chosen.length), proven: chosen.every(({ proven }) => proven) };
}
