import type { ReviewResult } from "../../engine/review.js";
import { judgeMoves } from "../../engine/verdicts.js";
import { type Game, type Move, play, playAll } from "../../kalah/game.js";
import { formatMoves } from "../../kalah/notation.js";
import type { Lines } from "../../kalah/reasons/reasons.js";
import { succeed } from "../../kalah/result.js";
import { type Club, type Person, SECOND } from "../club.js";
import { type GameRecord, gameAt } from "../games/record.js";
import type { CostlyWork } from "../limits/costly.js";
import { type ClubResult, refuse } from "../refusal.js";
import { mayAdvise } from "../study/guard.js";
import { linesFor, searchOnce } from "./lines.js";
import { finishedGame, type MoveReview, mistakesFor, type Review, reviewIfAsked } from "./reviews.js";

/** A retry is stored only in its buttons. A request with neither `move` nor `giveUp` asks for the position. */
export interface RetryRequest {
  readonly gameId: string;
  /** How many moves were made before the mistake. */
  readonly index: number;
  readonly move?: Move;
  readonly giveUp?: boolean;
}

type Verdict = Pick<MoveReview, "cost" | "proven" | "wins" | "after" | "mistake">;

export interface TriedMove extends Pick<MoveReview, "cost" | "proven" | "wins"> {
  readonly move: Move;
  readonly right: boolean;
  /** A wrong move beside the best, or the game's move beside a right one. The guard or the allowance may refuse them. */
  readonly lines: ClubResult<Lines>;
}

export interface Retry {
  readonly record: GameRecord;
  readonly index: number;
  /** The game just before the mistake. */
  readonly game: Game;
  readonly mistake: MoveReview;
  /** The indexes of all the mistakes that this person may try again. */
  readonly mistakes: readonly number[];
  readonly attempt: TriedMove | null;
  readonly gaveUp: boolean;
}

const ATTEMPT_TASKS = 2;
const ATTEMPT_COST: CostlyWork = { uses: "engine", ms: ATTEMPT_TASKS * SECOND };

export async function retryMistake(
  club: Club,
  person: Person,
  { gameId, index, move, giveUp = false }: RetryRequest,
): Promise<ClubResult<Retry>> {
  const found = await finishedGame(club, gameId);
  if (!found.ok) return found;
  const record = found.value;
  const review = await reviewIfAsked(club, record, person.id);
  const game = gameAt(record, index);
  const mayShow = (): Promise<ClubResult<null>> =>
    mayAdvise(club, person.id, game, "values", record.serverId);
  const allowed = await mayShow();
  if (!allowed.ok) return allowed;
  const mistakes = review ? mistakesFor(record, review, person.id) : [];
  // A deeper search may have cleared a move since its button was drawn.
  if (!review || !mistakes.includes(index)) return refuse("no-mistake");
  const mistake = review.moves[index] as MoveReview;
  const retry = { record, index, game, mistake, mistakes, attempt: null, gaveUp: giveUp };
  if (move === undefined) return succeed(retry);

  const played = play(game, move);
  if (!played.ok) return refuse(played.error);
  const tried = formatMoves(played.value).slice(-1);
  const verdict = await verdictOn(club, person, retry, review, tried);
  if (!verdict.ok) return verdict;
  const { cost, proven, wins } = verdict.value;
  const right = wins || mends(mistake, verdict.value);
  const choice = right
    ? { played: record.moves.charAt(index), better: tried }
    : { played: tried, better: mistake.best as Move };
  const lines = await linesFor(club, person, { record, index, ...choice }, mistake.lines);
  const stillAllowed = await mayShow();
  if (!stillAllowed.ok) return stillAllowed;
  return succeed({ ...retry, attempt: { move: tried, cost, proven, wins, right, lines } });
}

/** Whether a move is no mistake and keeps the result. An estimate may be too rough to be called one, yet be no better. */
function mends(mistake: MoveReview, tried: Verdict): boolean {
  const sign = mistake.side === "first" ? 1 : -1;
  const keepsResult = Math.sign(sign * tried.after) >= Math.sign(sign * mistake.before);
  return !tried.mistake && keepsResult && sign * tried.after > sign * mistake.after;
}

/** The review has judged the played move and the best. Any other is searched as if the game ended with it. */
async function verdictOn(
  club: Club,
  person: Person,
  { record, index, game, mistake }: Retry,
  { findings }: Review,
  move: Move,
): Promise<ClubResult<Verdict>> {
  if (move === record.moves[index]) return succeed(mistake);
  if (move === mistake.best) {
    const proven = findings[index]?.solved === true;
    return succeed({ cost: 0, proven, wins: false, after: mistake.before, mistake: false });
  }
  // A deeper review may judge the move differently.
  const key = ["verdict", record.id, index, move, mistake.before, mistake.proven].join();
  return searchOnce(club, person, { key, cost: ATTEMPT_COST }, async () => {
    const task = { game: playAll(game, move), ms: SECOND, totalMs: ATTEMPT_COST.ms, from: index };
    let progress: ReviewResult = { findings: findings.slice(0, index + 1), searchedMs: 0, finished: false };
    for (let tasks = 0; tasks < ATTEMPT_TASKS && !progress.finished; tasks++)
      progress = await club.engine.review({ ...task, progress });
    return judgeMoves(task.game, progress.findings)[index] as MoveReview;
  });
}
