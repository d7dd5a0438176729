import { type Attempt, isRepeat, type Progress } from "../../../club/puzzles/attempts.js";
import { isForced, type Puzzle, puzzleGame } from "../../../club/puzzles/collection.js";
import { linesAfter, tellingLines } from "../../../club/puzzles/lines.js";
import { type Seat, STORE, seedsIn, seedsInAll } from "../../../kalah/board.js";
import { winnerOf } from "../../../kalah/ending.js";
import { type Game, type MoveReport, playAll } from "../../../kalah/game.js";
import type { Lines } from "../../../kalah/reasons/reasons.js";
import { turnsOf } from "../../../kalah/turns.js";
import { formatId } from "../../interactions/custom-id.js";
import { boardText } from "../../ui/board.js";
import { describeEnding } from "../../ui/ending.js";
import { houseButtons } from "../../ui/house-buttons.js";
import { outlookText } from "../../ui/margins.js";
import { button, type Message, type Row } from "../../ui/message.js";
import { turnLine } from "../../ui/moves.js";
import { SEAT_MARKS, seatName } from "../../ui/names.js";
import { whyBad, whyGood } from "../../ui/reasons.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, signed, small, unbroken } from "../../ui/text.js";
import { dailyButton, lessonButton, nextButton, themesButton } from "./parts.js";
import { keyStep, type SolutionId, solutionIdOf } from "./solution-view.js";

/** Only a puzzle that is played to the end of the game asks for a number of seeds. */
function taskText(render: RenderOptions, puzzle: Puzzle): string {
  const target = Math.floor(seedsInAll(puzzleGame(puzzle, 0).position.pits) / 2) + 1;
  const key = puzzle.goal ? "puzzle.task-draw" : puzzle.rest ? "puzzle.task-win" : "puzzle.task";
  return `${SEAT_MARKS.south} ${render.t(key, { seat: seatName(render, "south"), target })}`;
}

/** A line for each turn. With `forced`, the solver's are marked as played for them. */
function turnLines(render: RenderOptions, moves: readonly MoveReport[], forced = false): string[] {
  return turnsOf(moves).map((turn) => {
    const line = turnLine(render, turn);
    return forced && turn.seat === "south" ? `${line} (${render.t("puzzle.forced")})` : line;
  });
}

/** The step of the solver's latest move, or -1. */
function latestChoice({ puzzle, step }: Progress): number {
  return puzzle.steps.slice(0, step).findLastIndex((each) => !isForced(each));
}

/** The solver's latest move, and all that was played after it. */
function latestLines(render: RenderOptions, attempt: Progress, { history }: Game): string[] {
  const choice = latestChoice(attempt);
  const madeBefore = (step: number): number => puzzleGame(attempt.puzzle, Math.max(0, step)).history.length;
  const [from, forcedFrom] = [madeBefore(choice), madeBefore(choice + 1)];
  return [
    ...turnLines(render, history.slice(from, forcedFrom)),
    ...turnLines(render, history.slice(forcedFrom), true),
  ];
}

/** The puzzle's theme and its rating would be hints, so they wait until it is over. */
function footer({ t }: RenderOptions, attempt: Attempt): string {
  const { puzzle, rating, state, standing, ratingChange, justEnded } = attempt;
  const change = justEnded && ratingChange !== null ? ` (${signed(ratingChange)})` : "";
  const own = joinWithDots(
    t("puzzle.rating", { rating: `${Math.round(standing.score)}${change}` }),
    standing.streak > 1 &&
      unbroken(t("puzzle.streak", { streak: standing.streak, best: standing.bestStreak })),
    isRepeat(attempt) && t("puzzle.repeat"),
  );
  const about = joinWithDots(
    t("puzzle.theme", { theme: t(`theme.${puzzle.theme}`) }),
    unbroken(t("puzzle.grade", { rating: Math.round(rating) })),
  );
  return lines(state !== "open" && small(about), small(own));
}

/** An unfinished puzzle's board, the latest moves, and what to do. A mistake is named, but not explained. */
export function questionText(render: RenderOptions, attempt: Progress): string {
  const { t } = render;
  const { puzzle, step, mistake } = attempt;
  const game = puzzleGame(puzzle, step);
  return lines(
    boardText(render, game),
    ...latestLines(render, attempt, game),
    latestChoice(attempt) < 0 ? taskText(render, puzzle) : !mistake && `✅ ${t("puzzle.go-on")}`,
    mistake && `❌ ${t("daily.wrong", { move: mistake })}`,
  );
}

/** A finished puzzle's board and explanation, and its Show me button. */
export function answerParts(
  render: RenderOptions,
  attempt: Progress,
  idOf: SolutionId,
): { text: string; showMe: Row[number] } {
  const { puzzle, state, mistake } = attempt;
  const step = keyStep(attempt);
  const compared = (mistake && linesAfter(puzzle, step, mistake)) || tellingLines(puzzle, step);
  return {
    text: (state === "solved" ? solvedText : failedText)(render, attempt, compared),
    showMe: button(idOf(step, compared.played.charAt(0), 1), render.t("button.show-me"), { style: "main" }),
  };
}

export function puzzleView(render: RenderOptions, attempt: Attempt): Message {
  if (attempt.state !== "open") return finishedMessage(render, attempt);
  const { t } = render;
  const { puzzle, step, themed } = attempt;
  return {
    content: lines(
      `### ${joinWithDots(t("puzzle.title"), themed && t(`theme.${puzzle.theme}`))}`,
      questionText(render, attempt),
      footer(render, attempt),
    ),
    rows: [
      ...houseButtons(puzzleGame(puzzle, step), { idOf: (move) => formatId("solve", puzzle.id, step, move) }),
      [themesButton(render), dailyButton(render)],
    ],
  };
}

function finishedMessage(render: RenderOptions, attempt: Attempt): Message {
  const { t } = render;
  const { state, mistake, justEnded } = attempt;
  const { text, showMe } = answerParts(render, attempt, solutionIdOf(attempt));
  const title =
    state === "solved"
      ? `✅ ${t(justEnded ? "puzzle.solved" : "puzzle.done.solved")}`
      : `❌ ${t(mistake ? "puzzle.failed" : "puzzle.done.failed")}`;
  return {
    content: lines(`### ${title}`, text, footer(render, attempt)),
    rows: [
      [nextButton(render, attempt), showMe],
      [lessonButton(render, attempt), themesButton(render), dailyButton(render)],
    ],
  };
}

/** How the game has ended, or how best play will end it. */
function outcomeText(render: RenderOptions, game: Game, { goal, rest }: Puzzle): string {
  const nameOf = (seat: Seat): string => seatName(render, seat);
  if (game.ending)
    return `${describeEnding(render, game)} ${outlookText(render, game, { value: 0, exact: true }, nameOf)}`;
  if (goal) return render.t("margin.draw");
  const { pits } = playAll(game, rest).position;
  const score = unbroken(`${seedsIn(pits, STORE.south)}–${seedsIn(pits, STORE.north)}`);
  return render.t("puzzle.won", { name: nameOf("north"), score });
}

function solvedText(render: RenderOptions, attempt: Progress, compared: Lines): string {
  const { t } = render;
  const { puzzle } = attempt;
  const [first, end] = [keyStep(attempt), puzzleGame(puzzle, puzzle.steps.length)];
  const why = whyGood(render, puzzleGame(puzzle, first), compared, (seat) => seatName(render, seat));
  // The reason for a single move already names it, and the board shows the rest.
  const isTold = why !== null && puzzle.steps.length === 1 && !render.textMode;
  return lines(
    boardText(render, end),
    ...(isTold ? [] : latestLines(render, attempt, end)),
    why && latestChoice(attempt) > first ? t("puzzle.at-start", { why }) : why,
    outcomeText(render, end, puzzle),
  );
}

/** The board stays as it was before the mistake, so that the reason can be counted out on it. */
function failedText(render: RenderOptions, attempt: Progress, compared: Lines): string {
  const { t } = render;
  const { puzzle, mistake } = attempt;
  const game = puzzleGame(puzzle, keyStep(attempt));
  const isDraw = winnerOf(playAll(game, compared.played).position) === "draw";
  const solution = t(puzzle.goal ? "puzzle.solution-draw" : "puzzle.solution", {
    move: compared.better.charAt(0),
  });
  return lines(
    boardText(render, game),
    mistake ? `${t(isDraw ? "puzzle.draws" : "puzzle.loses", { move: mistake })} ${solution}` : solution,
    (mistake ? whyBad : whyGood)(render, game, compared, (seat) => seatName(render, seat)),
  );
}
