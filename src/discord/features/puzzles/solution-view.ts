import type { Attempt, Progress } from "../../../club/puzzles/attempts.js";
import { movesOf, nextChoice, puzzleGame } from "../../../club/puzzles/collection.js";
import { linesAfter, tellingLines } from "../../../club/puzzles/lines.js";
import type { Move } from "../../../kalah/game.js";
import { formatId } from "../../interactions/custom-id.js";
import type { Message, Row } from "../../ui/message.js";
import { seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { showMeView } from "../show-me.js";
import { lessonButton, nextButton } from "./parts.js";

export interface SolutionPlace {
  /** The step from which the solution is played, beside a wrong move. By default, that is the most telling one. */
  readonly step: number;
  readonly move?: Move;
  /** How far Show me has played. */
  readonly shown: number;
}

/** Where the solver went wrong. For a solved puzzle, its first choice. */
export function keyStep({ puzzle, state, step }: Progress): number {
  const failedAt = state === "failed" ? nextChoice(puzzle, step) : puzzle.steps.length;
  return failedAt < puzzle.steps.length ? failedAt : nextChoice(puzzle, 0);
}

/** About where the solution has had `made` moves. */
export function placeAfter(attempt: Attempt, made: number): SolutionPlace {
  const step = keyStep(attempt);
  return { step, shown: Math.max(0, made - movesOf(attempt.puzzle.steps.slice(0, step)).length) };
}

/** The id of the button that shows a place in the solution. */
export type SolutionId = (step: number, move: Move, shown: number) => string;

export function solutionIdOf({ puzzle }: Progress): SolutionId {
  return (...place) => formatId("puzzle-show", puzzle.id, ...place);
}

/** A finished puzzle's solution, played to the end of the game beside a wrong move. */
export function solutionMessage(
  render: RenderOptions,
  progress: Progress,
  place: SolutionPlace,
  { idOf, row }: { idOf: SolutionId; row: Row },
): Message {
  const { puzzle } = progress;
  const asked = place.move ? linesAfter(puzzle, place.step, place.move) : null;
  const step = asked ? place.step : keyStep(progress);
  const lines = asked ?? tellingLines(puzzle, step);
  return showMeView(render, {
    game: puzzleGame(puzzle, step),
    lines,
    nameOf: (seat) => seatName(render, seat),
    step: place.shown,
    idOf: (shown) => idOf(step, lines.played.charAt(0), shown),
    rows: [row],
  });
}

export function solutionView(render: RenderOptions, attempt: Attempt, place: SolutionPlace): Message {
  const row = [nextButton(render, attempt), lessonButton(render, attempt)];
  return solutionMessage(render, attempt, place, { idOf: solutionIdOf(attempt), row });
}
