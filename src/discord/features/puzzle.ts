import { dailyPuzzle } from "../../club/puzzle-book.js";
import { type Attempt, answerPuzzle, openPuzzle } from "../../club/puzzles.js";
import type { Outcome } from "../../club/refusal.js";
import { inPlace, type Reply } from "../answer.js";
import { command, type Handlers } from "../command.js";
import { puzzleView } from "../views/puzzle.js";
import type { Visit } from "../visit.js";

function shown(visit: Visit, attempt: Outcome<Attempt>): Reply {
  return attempt.ok ? inPlace(visit, (look) => puzzleView(look, attempt.value)) : attempt;
}

async function open(visit: Visit, puzzleId?: string): Promise<Reply> {
  return shown(visit, await openPuzzle(visit.club, visit.person, visit.place.serverId, puzzleId));
}

function openDaily(visit: Visit): Promise<Reply> {
  return open(visit, dailyPuzzle(visit.club.now()).id);
}

export const commands = {
  puzzle: command({ daily: { type: "boolean" } }, (visit, { daily }) =>
    daily ? openDaily(visit) : open(visit),
  ),
};

export const handlers = {
  puzzle: open,
  "puzzle-next": (visit) => open(visit),
  "puzzle-daily": openDaily,
  solve: async (visit, puzzleId, step, move) =>
    shown(
      visit,
      await answerPuzzle(
        visit.club,
        { playerId: visit.person.id, serverId: visit.place.serverId },
        { puzzleId, step, move },
      ),
    ),
} satisfies Partial<Handlers>;
