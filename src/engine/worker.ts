import { workerData } from "node:worker_threads";
import { Analyst } from "./analyst.js";
import { readBook } from "./book.js";
import { Budget } from "./budget.js";
import { type ComebackTask, provesComeback } from "./comeback.js";
import { findHardMoves, type HardMovesTask, type JudgedMoves } from "./hard-moves.js";
import { findHint, type Hint, type HintTask } from "./hint.js";
import { chooseMove, chooseTurn } from "./levels.js";
import { findLines, type LinesTask } from "./lines.js";
import type { ChooseTask } from "./pool.js";
import { seededRandom } from "./random.js";
import { type ReviewTask, reviewGame } from "./review.js";
import { type StudyTask, studyPosition } from "./study.js";

const analyst = new Analyst(readBook(), new Budget(), workerData.tableMb);
analyst.endgames = { tables: workerData.tables };

export function choose({ game, level, ms, seed, wholeTurn }: ChooseTask): string {
  return (wholeTurn ? chooseTurn : chooseMove)(analyst, game, level, ms, seededRandom(seed));
}

export function hint(task: HintTask): Hint {
  return findHint(analyst, task);
}

export function review(task: ReviewTask): ReturnType<typeof reviewGame> {
  return reviewGame(analyst, task);
}

export function study(task: StudyTask): ReturnType<typeof studyPosition> {
  return studyPosition(analyst, task);
}

export function lines(task: LinesTask): ReturnType<typeof findLines> {
  return findLines(analyst, task);
}

export function hardMoves(task: HardMovesTask): JudgedMoves {
  return findHardMoves(analyst, task);
}

export function comeback(task: ComebackTask): boolean {
  return provesComeback(analyst, task);
}

export default choose;
