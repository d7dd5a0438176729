import {
  answerDaily,
  type Daily,
  giveUp,
  loadDaily,
  openDaily,
  type Visit,
  visitDay,
} from "../../../club/daily/attempts.js";
import { shareDaily } from "../../../club/daily/share.js";
import { openPuzzle } from "../../../club/puzzles/attempts.js";
import { dailyPuzzle } from "../../../club/puzzles/schedule.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { streakOf } from "../../../club/streaks/streaks.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, type MessageReply, type Reply, replyTo, say } from "../../interactions/reply.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import type { PermittedHandlers } from "../permitted.js";
import { dailySolutionView, dailyView, pastDailyView, sharedResultView, stillOpenView } from "./views.js";

/** Shows what `act` makes of a day's attempt. A puzzle that no longer counts opens as an ordinary one instead. */
async function showDay(
  context: Context,
  day: number | undefined,
  act: (visit: Visit) => Promise<Daily> = (visit) => openDaily(context.club, context, visit),
): Promise<Reply> {
  const { club, person, place } = context;
  const visit = await visitDay(club, context, day);
  if (!visit.counts) {
    const opened = await openPuzzle(club, person, place.serverId, { puzzleId: dailyPuzzle(visit.day).id });
    return replyTo(opened, (attempt) =>
      inPlace(context, (render) => pastDailyView(render, visit.day, attempt)),
    );
  }
  const daily = await (visit.day === day ? act(visit) : openDaily(club, context, visit));
  return inPlace(context, (render) => dailyView(render, daily));
}

export function showToday(context: Context): Promise<Reply> {
  return showDay(context, undefined);
}

/** Shows a view that gives the answer away. Somebody who could still solve the puzzle is asked first. */
async function reveal(
  context: Context,
  { day, sure = false }: { day: number; sure?: boolean },
  view: (render: RenderOptions, daily: Daily) => Message,
): Promise<Reply> {
  const { club, person } = context;
  const visit = await visitDay(club, context, day);
  if (visit.day !== day) return showToday(context);
  if (visit.counts && !sure && (await loadDaily(club.db, person.id, day)).state === "open")
    return inPlace(context, (render) => stillOpenView(render, day));
  return replyTo(await giveUp(club, context, visit), (daily) =>
    inPlace(context, (render) => view(render, daily)),
  );
}

export const handlers = {
  "puzzle-daily": showToday,

  daily: (context, day) => showDay(context, day),

  "daily-move": (context, day, step, used, move) =>
    showDay(context, day, (visit) => answerDaily(context.club, context, visit, { step, used, move })),

  "daily-solution": (context, day) => reveal(context, { day }, dailyView),

  "daily-solution-sure": (context, day) => reveal(context, { day, sure: true }, dailyView),

  "daily-show": (context, day, step, move, shown) =>
    reveal(context, { day }, (render, daily) => dailySolutionView(render, daily, { step, move, shown })),

  "daily-share": async (context, day) => {
    const { club, person, place, repliesHidden } = context;
    if (repliesHidden) return say("notice.cannot-share");
    const { language } = await settingsOf(club.db, place.serverId);
    const { days } = await streakOf(club, person.id);
    const shared = await shareDaily(club, context, await visitDay(club, context, day));
    return replyTo(
      shared,
      (attempt): MessageReply => ({
        kind: "message",
        mode: "public",
        audience: { language, locale: place.locale },
        view: (render) => sharedResultView(render, attempt, person.nickname ?? person.name, days),
      }),
    );
  },
} satisfies Partial<PermittedHandlers>;
