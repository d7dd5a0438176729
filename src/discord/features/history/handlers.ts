import { SECOND } from "../../../club/club.js";
import { historyOf } from "../../../club/games/history.js";
import { isAnywhere } from "../../../club/games/record.js";
import { type CostlyWork, inTurn } from "../../../club/limits/costly.js";
import { upsertPlayer } from "../../../club/players/players.js";
import { type RetryRequest, retryMistake, type TriedMove } from "../../../club/reviews/retry.js";
import { finishedGame, linesOfMove, reviewIfAsked, reviewOf } from "../../../club/reviews/reviews.js";
import { settingsForPlay } from "../../../club/servers/servers.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import {
  inPlace,
  privately,
  type Reply,
  refused,
  replyTo,
  say,
  sentence,
  shareOnce,
} from "../../interactions/reply.js";
import type { View } from "../../ui/message.js";
import { bottomSeat } from "../games/seats.js";
import { animationView } from "./animation-view.js";
import { exportView } from "./export-view.js";
import { historyView } from "./history-view.js";
import { replayView } from "./replay-view.js";
import { retryView } from "./retry-view.js";
import { type Page, reviewView } from "./review-view.js";
import { moveLinesView, triedLinesView } from "./show-view.js";

const ANIMATION_COST: CostlyWork = { uses: "painter", ms: 2 * SECOND };

async function showHistory(context: Context, playerId: string, page: number): Promise<Reply> {
  const history = await historyOf(
    context.club,
    { playerId, viewerId: context.person.id, serverId: context.place.serverId },
    page,
  );
  return inPlace(context, (render) => historyView(render, history, playerId === context.person.id));
}

/** Draws a finished game's animation for `reply`, when it is the person's turn. */
async function withAnimation(
  { club, person, painter }: Context,
  id: string,
  shared: boolean,
  reply: (view: View) => Reply,
): Promise<Reply> {
  const found = await finishedGame(club, id);
  if (!found.ok) return refused(found.error);
  if (!painter) return say("notice.no-pictures");
  const record = found.value;
  // A stranger agreed to show their name only to their opponent.
  if (shared && isAnywhere(record)) return refused({ code: "no-such-game" });
  const bottom = bottomSeat(record, record.game, person.id);
  await upsertPlayer(club.db, person, null);
  const drawn = await inTurn(club, person.id, ANIMATION_COST, () =>
    painter.wholeGame(record.game, { bottom }).catch(() => null),
  );
  return replyTo(drawn, (picture) =>
    picture
      ? reply((render) => animationView(render, record, picture, { shared }))
      : refused({ code: "busy" }),
  );
}

async function showReview(
  { club, person }: Context,
  id: string,
  page: Page,
  reply: (view: View) => Reply,
  beforeSearch?: () => void,
): Promise<Reply> {
  const found = await finishedGame(club, id);
  if (!found.ok) return refused(found.error);
  if (found.value.moves === "") return say("review.no-moves");
  return replyTo(await reviewOf(club, found.value, person, beforeSearch), (review) =>
    reply((render) => reviewView(render, found.value, review, { viewerId: person.id, page })),
  );
}

function turnTo(context: Context, id: string, page: Page): Promise<Reply> {
  return showReview(context, id, page, (view) => inPlace(context, view));
}

async function showRetry(context: Context, request: RetryRequest): Promise<Reply> {
  return replyTo(await retryMistake(context.club, context.person, request), (retry) =>
    inPlace(context, (render) => retryView(render, retry)),
  );
}

export const commands = {
  history: command({ user: { type: "user" } }, (context, { user }) =>
    showHistory(context, (user ?? context.person).id, 0),
  ),
};

export const handlers = {
  history: showHistory,

  replay: async (context, id, moveCount) =>
    replyTo(await finishedGame(context.club, id), async (record) => {
      const viewerId = context.person.id;
      const review = await reviewIfAsked(context.club, record, viewerId);
      return inPlace(context, (render) => replayView(render, record, review, { viewerId, moveCount }));
    }),

  review: (context, id) => showReview(context, id, "opening", privately, context.deferPrivately),

  "review-refresh": (context, id) => turnTo(context, id, "opening"),

  "review-page": turnTo,

  "review-summary": (context, id) => turnTo(context, id, "summary"),

  "review-show": async (context, id, index, from, step) => {
    const { club, person } = context;
    return replyTo(await finishedGame(club, id), async (record) =>
      replyTo(await linesOfMove(club, person, record, index), (lines) =>
        inPlace(context, (render) =>
          moveLinesView(render, { record, index, lines, step, viewerId: person.id }, from),
        ),
      ),
    );
  },

  "explain-review": () => privately(({ t }) => ({ content: `${t("review.help")}\n${t("margin.help")}` })),

  "explain-numbers": () => say("margin.help"),

  retry: (context, id, index) => showRetry(context, { gameId: id, index }),

  "retry-move": (context, id, index, move) => showRetry(context, { gameId: id, index, move }),

  "retry-show": async (context, id, index, move, step) => {
    const { club, person } = context;
    return replyTo(await retryMistake(club, person, { gameId: id, index, move }), ({ record, attempt }) =>
      replyTo((attempt as TriedMove).lines, (lines) =>
        inPlace(context, (render) =>
          triedLinesView(render, { record, index, lines, step, viewerId: person.id }, move),
        ),
      ),
    );
  },

  "retry-answer": (context, id, index) => showRetry(context, { gameId: id, index, giveUp: true }),

  animation: (context, id) => {
    context.deferPrivately();
    return withAnimation(context, id, false, privately);
  },

  "animation-share": async (context, id) => {
    const { club, place, repliesHidden } = context;
    if (repliesHidden) return say("notice.cannot-share");
    const settings = await settingsForPlay(club.db, place);
    if (!settings.ok) return refused(settings.error);
    const audience = { language: settings.value.language, locale: place.locale };
    return withAnimation(context, id, true, (view) => shareOnce(view, audience, sentence("notice.shared")));
  },

  export: async ({ club }, id) =>
    replyTo(await finishedGame(club, id), (record) => privately((render) => exportView(render, record))),
} satisfies Partial<Handlers>;
