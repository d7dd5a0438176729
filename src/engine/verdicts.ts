import { winnerOf } from "../kalah/ending.js";
import type { Game, Move } from "../kalah/game.js";
import type { Side } from "../kalah/sides.js";
import { boundsFor, type Finding, isExact, type Step, stepsOf, within } from "./findings.js";

/** Stored as JSON, one for each move of the game. */
export interface MoveReview {
  readonly side: Side;
  /** The move played, if it cost nothing. Null if it seems to cost something, but none is clearly better. */
  readonly best: Move | null;
  readonly forced: boolean;
  /** Whether it ended the game with the mover's win. */
  readonly wins: boolean;
  /** The first side's margin before and after the move, with best play to the last seed. */
  readonly before: number;
  readonly after: number;
  readonly beforeProven: boolean;
  readonly afterProven: boolean;
  /** Seeds of margin that the move gave up. */
  readonly cost: number;
  /** Whether both values, and so the cost, are proven, and `best` too. */
  readonly proven: boolean;
  /** Whether it lost enough to count, on evidence that search noise does not give. */
  readonly mistake: boolean;
}

/** The cost that brings a move's accuracy down to 37%. */
const ACCURACY_SCALE = 4;
/** A smaller cost is no mistake if it is proven, and may be search noise if it is not. */
export const NOTABLE_COST = 2;
/** The least estimated cost of a mistake, and the least search behind each of its two values. */
export const CLEAR_COST = 6;
const CLEAR_SEARCH_MS = 200;
/** A loss this large is far beyond what searches of that length disagree by. */
const VAST_COST = 24;
const TURNING_POINTS = 3;
/** An estimated mistake displaces a proven turning point only if it is much larger, or vast. */
const ESTIMATE_WEIGHT = 0.5;

/** `findings` has one for each position, with bounds that have been shared. */
export function judgeMoves(game: Game, findings: readonly Finding[]): MoveReview[] {
  const steps = stepsOf(game);
  const values = valuesOf(steps, findings);
  return steps.slice(0, -1).map(({ game: state, sign, played, forced }, index) => {
    const [from, to] = findings.slice(index) as [Finding, Finding];
    const wins = index === game.history.length - 1 && winnerOf(game.position) === state.position.turn;
    // Nothing is played after a majority, so nothing is given up by taking it.
    const stops = wins && game.ending?.reason === "majority";
    const [before, after] = [values[index], values[stops ? index : index + 1]] as [number, number];
    const afterProven = isExact(stops ? from : to);
    const cost = roundToTenths(sign * (before - after));
    const proven = isExact(from) && afterProven && (cost === 0 || from.solved);
    const hasAdvice = from.best !== played && (proven || cost >= NOTABLE_COST);
    const best = cost === 0 ? played : hasAdvice ? from.best : null;
    const holds = proven || isClearLoss(sign, from, to, after);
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
      mistake: !wins && best !== null && cost >= NOTABLE_COST && holds,
    };
  });
}

/** Works backwards: a position is worth what the move played led to, unless another was found to be notably better. */
function valuesOf(steps: readonly Step[], findings: readonly Finding[]): number[] {
  const values: number[] = [];
  for (const [index, { sign, played, forced }] of [...steps.entries()].reverse()) {
    const finding = findings[index] as Finding;
    const own = within(finding, finding.estimate);
    const next = values[index + 1] ?? own;
    const missed = !forced && finding.best !== played && sign * (own - next) >= NOTABLE_COST;
    values[index] = roundToTenths(missed ? own : within(finding, next));
  }
  return values;
}

/**
 * Whether an unproven cost is beyond noise. The loss must be proven by the bounds, or be large by the kinder of the
 * two readings of the position after the move. Unless it is vast, the better move must be proven best or have been
 * named by two searches.
 */
function isClearLoss(sign: Step["sign"], from: Finding, to: Finding, after: number): boolean {
  const searched = (finding: Finding): boolean => isExact(finding) || finding.estimateMs >= CLEAR_SEARCH_MS;
  if (from.solved && boundsFor(sign, from)[0] - boundsFor(sign, to)[1] >= NOTABLE_COST) return true;
  const kept = Math.max(sign * after, sign * within(to, to.estimate));
  const enough = from.solved || from.steady ? CLEAR_COST : VAST_COST;
  const isFirm = from.solved || from.estimateMs >= CLEAR_SEARCH_MS;
  return isFirm && searched(to) && sign * within(from, from.estimate) - kept >= enough;
}

function roundToTenths(seeds: number): number {
  return Math.round(seeds * 10) / 10 + 0;
}

export interface Accuracy {
  readonly percent: number;
  readonly proven: boolean;
}

/** From 0 to 100, over the moves in which there was a choice. Null if there was none. */
export function accuracyOf(review: readonly MoveReview[], side: Side): Accuracy | null {
  const chosen = review.filter((move) => move.side === side && !move.forced);
  if (chosen.length === 0) return null;
  const total = chosen.reduce(
    (sum, { cost, wins }) => sum + (wins ? 1 : Math.exp(-cost / ACCURACY_SCALE)),
    0,
  );
  return { percent: Math.round((100 * total) / chosen.length), proven: chosen.every(({ proven }) => proven) };
}

/** The indexes of the costliest mistakes, in the order played. Those that changed who was winning are picked first. */
export function turningPoints(review: readonly (MoveReview | null)[]): number[] {
  const weight = ({ before, after, cost, proven }: MoveReview): number =>
    (cost + (Math.sign(before) === Math.sign(after) ? 0 : 100)) *
    (proven || cost >= VAST_COST ? 1 : ESTIMATE_WEIGHT);
  return review
    .flatMap((move, index) => (move?.mistake ? { index, weight: weight(move) } : []))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, TURNING_POINTS)
    .map(({ index }) => index)
    .sort((a, b) => a - b);
}
