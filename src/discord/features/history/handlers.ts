import { historyOf } from "../../../club/games/history.js";
import { finishedGame, reviewOf, storedReview } from "../../../club/games/reviews.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, privately, type Reply, refused, replyTo } from "../../interactions/reply.js";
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
    return replyTo(await reviewOf(club, found.value, person), (review) =>
      privately((render) => reviewView(render, found.value, review)),
    );
  },

  export: async ({ club }, id) =>
    replyTo(await finishedGame(club, id), (record) => privately((render) => exportView(render, record))),
} satisfies Partial<Handlers>;
