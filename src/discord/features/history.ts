import { historyOf } from "../../club/history.js";
import { finishedGame, reviewOf, storedReview } from "../../club/reviews.js";
import { inPlace, privately, type Reply } from "../answer.js";
import { command, type Handlers } from "../command.js";
import { exportView, historyView, replayView, reviewView } from "../views/history.js";
import type { Visit } from "../visit.js";

async function showHistory(visit: Visit, playerId: string, page: number): Promise<Reply> {
  const history = await historyOf(
    visit.club,
    { playerId, viewerId: visit.person.id, serverId: visit.place.serverId },
    page,
  );
  return inPlace(visit, (look) => historyView(look, history));
}

export const commands = {
  history: command({ user: { type: "user" } }, (visit, { user }) =>
    showHistory(visit, (user ?? visit.person).id, 0),
  ),
};

export const handlers = {
  history: showHistory,

  replay: async (visit, id, made) => {
    const found = await finishedGame(visit.club, id);
    if (!found.ok) return found;
    const review = await storedReview(visit.club, id);
    return inPlace(visit, (look) => replayView(look, found.value, review, made));
  },

  review: async ({ club, person, hold }, id) => {
    const found = await finishedGame(club, id);
    if (!found.ok) return found;
    const stored = await storedReview(club, id);
    if (stored) return privately((look) => reviewView(look, found.value, stored));
    hold();
    const review = await reviewOf(club, found.value, person);
    return review.ok ? privately((look) => reviewView(look, found.value, review.value)) : review;
  },

  export: async ({ club }, id) => {
    const found = await finishedGame(club, id);
    return found.ok ? privately((look) => exportView(look, found.value)) : found;
  },
} satisfies Partial<Handlers>;
