import type { Progress, ReviewResult } from "../../engine/review.js";
import { judgeMoves } from "../../engine/verdicts.js";
import { type Club, SECOND } from "../club.js";
import { type GameRecord, loadGame } from "../games/record.js";
import { type Claim, reschedule } from "../jobs/job.js";
import { loadReview, saveReview } from "./stored.js";

/** The search time of a first review, and that of a whole review, which includes the first. */
export const FIRST_REVIEW_MS = 4 * SECOND;
const DEEP_REVIEW_MS = 30 * SECOND;
/** A worker cannot be interrupted, so this is the longest that a computer's move waits behind a task. */
const FIRST_TASK_MS = SECOND;
const DEEP_TASK_MS = SECOND / 2;
/** On a busy engine, a first review starts no task after this long. */
const FIRST_REVIEW_WAIT = 5 * SECOND;
/** If a first review's process dies, the job takes over after this long. */
const TAKE_OVER_AFTER = 10 * SECOND;
const BUSY_PAUSE = 2 * SECOND;

/** Saves after every task, so that there is something to show however long the next one waits. */
export async function searchFirstReview(club: Club, record: GameRecord): Promise<void> {
  const lastStart = club.now() + FIRST_REVIEW_WAIT;
  let progress: Progress | undefined;
  for (let goOn = true; goOn; ) {
    const task = { game: record.game, ms: FIRST_TASK_MS, totalMs: FIRST_REVIEW_MS, progress };
    const result = await club.engine.review(task);
    goOn = !result.finished && club.now() < lastStart;
    const deepenAt = isProven(record, result) ? null : club.now() + (goOn ? TAKE_OVER_AFTER : 1);
    if (!(await saveReview(club.db, record, progress, { ...result, deepenAt }))) return;
    progress = result;
  }
}

/** Runs one more task of a stored review, if the engine has a worker to spare. */
export async function deepenReview(club: Club, claim: Claim): Promise<void> {
  const { db, engine } = club;
  if (!engine.isIdle) return reschedule(db, claim, club.now() + BUSY_PAUSE);
  const [record, stored] = await Promise.all([loadGame(db, claim.id), loadReview(db, claim.id)]);
  if (!record || !stored || stored === "outdated" || stored.searchedMs >= DEEP_REVIEW_MS)
    return reschedule(db, claim, null);
  const task = { game: record.game, ms: DEEP_TASK_MS, totalMs: DEEP_REVIEW_MS, progress: stored };
  const result = await engine.review(task).catch(async (error: unknown) => {
    // A failed task counts as searched, so that one that always fails is not tried for ever.
    await saveReview(db, record, stored, { ...stored, searchedMs: stored.searchedMs + DEEP_TASK_MS });
    throw error;
  });
  const deepenAt = result.finished || isProven(record, result) ? null : club.now() + 1;
  await saveReview(db, record, stored, { ...result, deepenAt });
}

function isProven({ game }: GameRecord, { findings }: ReviewResult): boolean {
  return judgeMoves(game, findings).every(
    ({ proven, mistake, lines }) => proven && (!mistake || lines?.proven),
  );
}
