import { type Attempt, answerPuzzle, openPuzzle } from "../../../club/puzzles/attempts.js";
import type { ClubResult } from "../../../club/refusal.js";
import { isTheme, type Theme } from "../../../kalah/reasons/themes.js";
import type { Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, type Reply, replyTo } from "../../interactions/reply.js";
import { placeAfter, type SolutionPlace, solutionView } from "./solution-view.js";
import { answerOnce } from "./taps.js";
import { themesView } from "./themes-view.js";
import { puzzleView } from "./views.js";

function showAttempt(context: Context, result: ClubResult<Attempt>): Reply {
  return replyTo(result, (attempt) => inPlace(context, (render) => puzzleView(render, attempt)));
}

async function showPuzzle(context: Context, wish?: { puzzleId: string } | { theme: Theme }): Promise<Reply> {
  const { club, person, place } = context;
  return showAttempt(context, await openPuzzle(club, person, place.serverId, wish));
}

async function showSolution(
  context: Context,
  puzzleId: string,
  placeIn: (attempt: Attempt) => SolutionPlace,
): Promise<Reply> {
  const result = await openPuzzle(context.club, context.person, context.place.serverId, { puzzleId });
  // An old button must not give away a puzzle that the person is now attempting anew.
  if (!result.ok || result.value.state === "open") return showAttempt(context, result);
  return inPlace(context, (render) => solutionView(render, result.value, placeIn(result.value)));
}

export const handlers = {
  puzzle: (context, puzzleId) => showPuzzle(context, { puzzleId }),
  "puzzle-next": (context) => showPuzzle(context),
  /** Opens a puzzle in a new message, for a button whose own private message has to stay as it is. */
  "puzzle-aside": (context) => showPuzzle({ ...context, message: null }),
  "puzzle-theme": (context, theme) =>
    isTheme(theme) ? showPuzzle(context, { theme }) : inPlace(context, themesView),
  "puzzle-themes": (context) => inPlace(context, themesView),
  "puzzle-show": (context, puzzleId, step, move, shown) =>
    showSolution(context, puzzleId, () => ({ step, move, shown })),
  solution: (context, puzzleId, made) =>
    showSolution(context, puzzleId, (attempt) => placeAfter(attempt, made)),
  solve: async (context, puzzleId, step, move) => {
    const { club, person, place, message } = context;
    const screen = [person.id, message?.id, puzzleId, step].join();
    const result = await answerOnce(screen, club.now(), () =>
      answerPuzzle(club, { playerId: person.id, serverId: place.serverId }, { puzzleId, step, move }),
    );
    return showAttempt(context, result);
  },
} satisfies Partial<Handlers>;
