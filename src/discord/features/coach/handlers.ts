import {
  countDue,
  isTimeForOwnPuzzle,
  type OwnPuzzle,
  openOwnPuzzle,
  tryOwnPuzzle,
} from "../../../club/coach/own-puzzles.js";
import { reportFor } from "../../../club/coach/report.js";
import type { RetryRequest, TriedMove } from "../../../club/reviews/retry.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, type Reply, replyTo } from "../../interactions/reply.js";
import { showToday } from "../daily/handlers.js";
import { answerTo } from "../history/retry-view.js";
import * as puzzles from "../puzzles/handlers.js";
import { ownLinesView, ownPuzzleView } from "./own-puzzle-view.js";
import { reportView } from "./report-view.js";

async function showOwnPuzzle(context: Context, puzzle: OwnPuzzle): Promise<Reply> {
  const due = answerTo(puzzle) ? await countDue(context.club, context.person.id) : 0;
  return inPlace(context, (render) => ownPuzzleView(render, puzzle, due));
}

async function answer(context: Context, request: RetryRequest): Promise<Reply> {
  const tried = await tryOwnPuzzle(context.club, context.person, request);
  return replyTo(tried, (puzzle) => showOwnPuzzle(context, puzzle));
}

/** Where the coach joins the puzzles: now and then, a puzzle of no particular theme is one of the player's own. */
async function ownPuzzleOr(
  context: Context,
  ordinary: (context: Context) => Promise<Reply> | Reply,
): Promise<Reply> {
  const { club, person } = context;
  const own = (await isTimeForOwnPuzzle(club.db, person.id)) ? await openOwnPuzzle(club, person) : null;
  return own?.ok ? showOwnPuzzle(context, own.value) : ordinary(context);
}

export const commands = {
  puzzle: command({ daily: { type: "boolean" } }, (context, { daily }) =>
    daily ? showToday(context) : ownPuzzleOr(context, puzzles.handlers["puzzle-next"]),
  ),
};

export const handlers = {
  coach: async (context) => {
    const report = await reportFor(context.club, context.person.id);
    return inPlace(context, (render) => reportView(render, report));
  },

  "puzzle-next": (context) => ownPuzzleOr(context, puzzles.handlers["puzzle-next"]),

  "puzzle-aside": (context) => ownPuzzleOr({ ...context, message: null }, puzzles.handlers["puzzle-aside"]),

  "own-puzzle-next": async (context) =>
    replyTo(await openOwnPuzzle(context.club, context.person), (puzzle) => showOwnPuzzle(context, puzzle)),

  "own-puzzle": (context, id, index) => answer(context, { gameId: id, index }),

  "own-puzzle-move": (context, id, index, move) => answer(context, { gameId: id, index, move }),

  "own-puzzle-answer": (context, id, index) => answer(context, { gameId: id, index, giveUp: true }),

  "own-puzzle-show": async (context, id, index, move, from, step) => {
    const { club, person } = context;
    return replyTo(await tryOwnPuzzle(club, person, { gameId: id, index, move }), ({ record, attempt }) =>
      replyTo((attempt as TriedMove).lines, (lines) =>
        inPlace(context, (render) =>
          ownLinesView(render, { record, index, lines, step, viewerId: person.id }, move, from),
        ),
      ),
    );
  },
} satisfies Partial<Handlers>;
