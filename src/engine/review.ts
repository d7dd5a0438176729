import type { Game } from "../kalah/game.js";
import type { Analyst } from "./analyst.js";
import {
  blankFinding,
  boundsFor,
  type Finding,
  isExact,
  narrowed,
  type Step,
  shareBounds,
  stepsOf,
} from "./findings.js";
import { lacksLines, withLines } from "./review-lines.js";
import { CLEAR_COST, judgeMoves, type MoveReview } from "./verdicts.js";

export type { MoveReview };

/** How far a review has come. Any worker, in any process, can go on from it. */
export interface Progress {
  /** One finding for each position, from the start. Positions beyond the list's end have not been searched. */
  readonly findings: readonly Finding[];
  readonly searchedMs: number;
}

export interface ReviewTask {
  readonly game: Game;
  /** The time for this task. */
  readonly ms: number;
  /** The time for all of the review's tasks, the earlier ones included. */
  readonly totalMs: number;
  readonly progress?: Progress;
  /** The index of the earliest position to search. */
  readonly from?: number;
}

export interface ReviewResult extends Progress {
  /** Whether the review is done, so that another task would have nothing to do within `totalMs`. */
  readonly finished: boolean;
}

/** The shares of the total time for a first look at every position, and at most for longer estimates at the end. */
const FIRST_LOOK_SHARE = 1 / 4;
const ESTIMATES_SHARE = 1 / 3;
/** One longer estimate takes this share of the total time, but must fit in a task. */
const ESTIMATE_SHARE = 1 / 16;
const MAX_ESTIMATE_MS = 400;
/** Proving stops once one position has taken this share of the total time, since the earlier ones are harder still. */
const PATIENCE_SHARE = 0.6;
/** The share of a task that is kept for the lines that explain moves, while the proofs behind them are at hand. */
const LINES_SHARE = 0.15;
const MIN_MS = 1;

interface Search {
  readonly index: number;
  readonly goal: "value" | "proof";
  readonly ms: number;
}

/**
 * One task of a review. It looks at every position, then proves them from the last to the first, since each proof
 * shortens the one before it, and ends with longer estimates of those that are left.
 */
export function reviewGame(
  analyst: Analyst,
  { game, ms, totalMs, progress = { findings: [], searchedMs: 0 }, from = 0 }: ReviewTask,
  now: () => number = () => performance.now(),
): ReviewResult {
  const start = now();
  const steps = stepsOf(game);
  const given = steps.map((step, index) => progress.findings[index] ?? blankFinding(step));
  let findings = shareBounds(steps, given);
  const spent = (): number => now() - start;
  const run = (search: Search): void => {
    const finding = searchPosition(analyst, steps, findings, search, now);
    findings = shareBounds(steps, findings.with(search.index, finding));
  };

  const searchMs = ms * (1 - LINES_SHARE);
  const firstLookMs = Math.min(searchMs, totalMs * FIRST_LOOK_SHARE);
  const unseen = openPositions(steps, findings, from).filter((index) => findings[index]?.best === null);
  for (const [order, index] of unseen.entries()) {
    const share = ((firstLookMs - spent()) / (unseen.length - order + 0.5)) * 1.5;
    if (!findings[index]?.solved) run({ index, goal: "value", ms: Math.max(MIN_MS, share) });
  }

  const next = (): Search | null =>
    nextSearch(game, findings, openPositions(steps, findings, from), {
      totalMs,
      leftMs: totalMs - progress.searchedMs - spent(),
    });
  let fresh = unseen.length === 0;
  for (let search = next(); search; search = next(), fresh = false) {
    const leftMs = searchMs - spent();
    // An estimate cannot be resumed, so one that does not fit waits for the next task.
    if (!fresh && leftMs < (search.goal === "value" ? search.ms : MIN_MS)) break;
    run({ ...search, ms: Math.max(MIN_MS, Math.min(search.ms, leftMs)) });
  }
  // A task that had nothing to search was asked for its lines.
  const allowedMs = fresh ? ms : Math.max(totalMs - progress.searchedMs, ms * LINES_SHARE);
  findings = withLines(analyst, game, findings, { from, end: start + Math.min(ms, allowedMs), now });
  const hasTime = progress.searchedMs + spent() + ms * LINES_SHARE < totalMs;
  const finished = next() === null && (fresh || !hasTime || !lacksLines(game, findings, from));
  return { findings, searchedMs: progress.searchedMs + Math.max(MIN_MS, Math.round(spent())), finished };
}

/** A whole review at once, for a caller that has an analyst to itself. */
export function reviewMoves(
  analyst: Analyst,
  { game, ms }: Pick<ReviewTask, "game" | "ms">,
  now?: () => number,
): MoveReview[] {
  return judgeMoves(game, reviewGame(analyst, { game, ms, totalMs: ms }, now).findings);
}

/** The positions that need more search, the last one first. One with a forced move takes its value from the next. */
function openPositions(steps: readonly Step[], findings: readonly Finding[], from: number): number[] {
  const isOpen = (index: number): boolean => {
    const [{ played, forced }, finding] = [steps[index] as Step, findings[index] as Finding];
    return played === null ? !isExact(finding) : !forced && !finding.solved;
  };
  return [...steps.keys()].slice(from).filter(isOpen).reverse();
}

function nextSearch(
  game: Game,
  findings: readonly Finding[],
  open: readonly number[],
  { totalMs, leftMs }: { totalMs: number; leftMs: number },
): Search | null {
  const [latest] = open;
  if (latest === undefined) return null;
  const estimateMs = Math.min(totalMs * ESTIMATE_SHARE, MAX_ESTIMATE_MS);
  const rough = open.filter((index) => (findings[index] as Finding).estimateMs < estimateMs);
  const proofMs = Math.min(
    leftMs - Math.min(rough.length * estimateMs, totalMs * ESTIMATES_SHARE),
    totalMs * PATIENCE_SHARE - (findings[latest] as Finding).proofMs,
  );
  if (proofMs >= estimateMs / 4) return { index: latest, goal: "proof", ms: proofMs };

  // The positions on both sides of the largest apparent losses come first, as those may be turning points.
  const moves = judgeMoves(game, findings);
  const stake = (index: number): number => {
    const cost = Math.max(moves[index]?.cost ?? 0, moves[index - 1]?.cost ?? 0);
    return cost >= CLEAR_COST ? cost : 0;
  };
  const [index] = rough.toSorted((a, b) => stake(b) - stake(a));
  return index === undefined || leftMs < estimateMs ? null : { index, goal: "value", ms: estimateMs };
}

function searchPosition(
  analyst: Analyst,
  steps: readonly Step[],
  findings: readonly Finding[],
  { index, goal, ms }: Search,
  now: () => number,
): Finding {
  const { game, sign, played } = steps[index] as Step;
  const [old, after] = findings.slice(index) as [Finding, Finding | undefined];
  const known =
    played && after && isExact(after) ? { move: played, value: boundsFor(sign, after)[0] } : undefined;
  const start = now();
  const { best, value, exact, lower, upper } = analyst.analyse(game, { ms, goal, known });
  const estimate = sign * value + 0;
  if (exact) return { ...narrowed(old, sign, value, value), best, estimate, solved: true };

  const [least, most] = boundsFor(sign, old);
  const bounded = narrowed(old, sign, lower ?? least, upper ?? most);
  const guess = { best, estimate, steady: best === old.best };
  if (goal === "value") return ms > old.estimateMs ? { ...bounded, ...guess, estimateMs: ms } : bounded;
  // A proof makes only a short estimate, so that replaces the old estimate only if the proof has refuted the old one.
  const refuted = lower !== undefined && lower > sign * old.estimate;
  return { ...bounded, ...(refuted ? guess : {}), proofMs: old.proofMs + now() - start };
}
