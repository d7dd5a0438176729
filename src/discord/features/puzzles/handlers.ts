import { type Attempt, answerPuzzle, openPuzzle } from "../../../club/puzzles/attempts.js";
import { dailyPuzzle } from "../../../club/puzzles/collection.js";
import type { ClubResult } from "../../../club/refusal.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, type Reply, replyTo } from "../../interactions/reply.js";
import { solutionView } from "./solution-view.js";
import { answerOnce } from "./taps.js";
import { puzzleView } from "./views.js";

function showAttempt(context: Context, result: ClubResult<Attempt>): Reply {
  return replyTo(result, (attempt) => {
    const daily = attempt.puzzle.id === dailyPuzzle(context.club.now()).id;
    return inPlace(context, (render) => puzzleView(render, attempt, { daily }));
  });
}

async function showPuzzle(context: Context, puzzleId?: string): Promise<Reply> {
  const { club, person, place } = context;
  return showAttempt(context, await openPuzzle(club, person, place.serverId, puzzleId));
}

function showDailyPuzzle(context: Context): Promise<Reply> {
  return showPuzzle(context, dailyPuzzle(context.club.now()).id);
}

export const commands = {
  puzzle: command({ daily: { type: "boolean" } }, (context, { daily }) =>
    daily ? showDailyPuzzle(context) : showPuzzle(context),
  ),
};

export const handlers = {
  puzzle: showPuzzle,
  "puzzle-next": (context) => showPuzzle(context),
  /** Opens a puzzle in a new message, for a button whose own private message has to stay as it is. */
  "puzzle-aside": (context) => showPuzzle({ ...context, message: null }),
  "puzzle-theme": (context) => showPuzzle(context),
  "puzzle-daily": showDailyPuzzle,
  solution: async (context, puzzleId, made) => {
    const result = await openPuzzle(context.club, context.person, context.place.serverId, puzzleId);
    // An old Solution button must not give away a puzzle that the person is now attempting anew.
    if (!result.ok || result.value.state === "open") return showAttempt(context, result);
    return inPlace(context, (render) => solutionView(render, result.value, made));
  },
  solve: async (context, puzzleId, step, move) => {
    const { club, person, place, message } = context;
    const screen = [person.id, message?.id, puzzleId, step].join();
    const result = await answerOnce(screen, club.now(), () =>
      answerPuzzle(club, { playerId: person.id, serverId: place.serverId }, { puzzleId, step, move }),
    );
    return showAttempt(context, result);
  },
} satisfies Partial<Handlers>;
