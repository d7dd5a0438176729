import { historyOf } from "../../../club/games/history.js";
import { finishedGame, reviewOf, storedReview } from "../../../club/games/reviews.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, privately, type Reply, refused } from "../../interactions/reply.js";
import { exportView, historyView, replayView, reviewView } from "./views.js";

async function showHistory(context: Context, playerId: string, page: number): Promise<Reply> {
  const history = await historyOf(
    context.club,
    { playerId, viewerId: context.person.id, serverId: context.place.serverId },
    page,
  );
  return inPlace(context, (render) => historyView(render, history));
}

export const commands = {
  history: command({ user: { type: "user" } }, (context, { user }) =>
    showHistory(context, (user ?? context.person).id, 0),
  ),
};

export const handlers = {
  history: showHistory,

  replay: async (context, id, moveCount) => {
    const found = await finishedGame(context.club, id);
    if (!found.ok) return refused(found.error);
    const review = await storedReview(context.club, id);
    return inPlace(context, (render) => replayView(render, found.value, review, moveCount));
  },

  review: async ({ club, person, deferPrivately }, id) => {
    const found = await finishedGame(club, id);
    if (!found.ok) return refused(found.error);
    const stored = await storedReview(club, id);
    if (stored) return privately((render) => reviewView(render, found.value, stored));
    deferPrivately();
    const review = await reviewOf(club, found.value, person);
    return review.ok
      ? privately((render) => reviewView(render, found.value, review.value))
      : refused(review.error);
  },

  export: async ({ club }, id) => {
    const found = await finishedGame(club, id);
    return found.ok ? privately((render) => exportView(render, found.value)) : refused(found.error);
  },
} satisfies Partial<Handlers>;
