import { type Attempt, answerPuzzle, openPuzzle } from "../../../club/puzzles/attempts.js";
import { dailyPuzzle } from "../../../club/puzzles/collection.js";
import type { ClubResult } from "../../../club/refusal.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, type Reply } from "../../interactions/reply.js";
import { puzzleView } from "./views.js";

function shown(context: Context, attempt: ClubResult<Attempt>): Reply {
  return attempt.ok ? inPlace(context, (render) => puzzleView(render, attempt.value)) : attempt;
}

async function open(context: Context, puzzleId?: string): Promise<Reply> {
  return shown(context, await openPuzzle(context.club, context.person, context.place.serverId, puzzleId));
}

function openDaily(context: Context): Promise<Reply> {
  return open(context, dailyPuzzle(context.club.now()).id);
}

export const commands = {
  puzzle: command({ daily: { type: "boolean" } }, (context, { daily }) =>
    daily ? openDaily(context) : open(context),
  ),
};

export const handlers = {
  puzzle: open,
  "puzzle-next": (context) => open(context),
  "puzzle-daily": openDaily,
  solve: async (context, puzzleId, step, move) =>
    shown(
      context,
      await answerPuzzle(
        context.club,
        { playerId: context.person.id, serverId: context.place.serverId },
        { puzzleId, step, move },
      ),
    ),
} satisfies Partial<Handlers>;
