import { type Attempt, answerPuzzle, openPuzzle } from "../../../club/puzzles/attempts.js";
import { dailyPuzzle } from "../../../club/puzzles/collection.js";
import type { ClubResult } from "../../../club/refusal.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, type Reply, replyTo } from "../../interactions/reply.js";
import { solutionView } from "./solution-view.js";
import { puzzleView } from "./views.js";

function showAttempt(context: Context, result: ClubResult<Attempt>): Reply {
  return replyTo(result, (attempt) => inPlace(context, (render) => puzzleView(render, attempt)));
}

async function showPuzzle(context: Context, puzzleId?: string): Promise<Reply> {
  return showAttempt(
    context,
    await openPuzzle(context.club, context.person, context.place.serverId, puzzleId),
  );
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
  /** For a private message that has to stay as it is. */
  "puzzle-aside": (context) => showPuzzle({ ...context, message: null }),
  "puzzle-daily": showDailyPuzzle,
  solution: async (context, puzzleId, made) =>
    replyTo(await openPuzzle(context.club, context.person, context.place.serverId, puzzleId), (attempt) =>
      // The button can outlive its attempt, and must not give away a puzzle that counts again.
      inPlace(context, (render) =>
        attempt.state === "open" ? puzzleView(render, attempt) : solutionView(render, attempt, made),
      ),
    ),
  solve: async (context, puzzleId, step, move) =>
    showAttempt(
      context,
      await answerPuzzle(
        context.club,
        { playerId: context.person.id, serverId: context.place.serverId },
        { puzzleId, step, move },
      ),
    ),
} satisfies Partial<Handlers>;
