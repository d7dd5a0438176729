import { removeFromTournament } from "../../../club/tournaments/edits.js";
import { entrantOf } from "../../../club/tournaments/entries.js";
import { loadTournament, type Tournament } from "../../../club/tournaments/record.js";
import { cancelTournament, startProblem, startTournament } from "../../../club/tournaments/tournaments.js";
import { MAX_IDLE_WEEKS, nextStart, repeatWeekly, setWeekly } from "../../../club/tournaments/weekly.js";
import { obstacleToBoards } from "../../delivery/tournament-access.js";
import type { Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import {
  confirmation,
  hindered,
  inPlace,
  type Reply,
  refused,
  replyTo,
  sentence,
} from "../../interactions/reply.js";
import { lines } from "../../ui/text.js";
import { actorOf, afterChange, liveTournament } from "../tournaments/replies.js";
import { moment } from "../tournaments/text.js";
import { tournamentCommand } from "./command.js";
import { editHandlers } from "./edit-handlers.js";
import { whileManaged } from "./managed.js";
import { callOffQuestionView, manageView, removableView, removeQuestionView } from "./views.js";

export const commands = { tournament: tournamentCommand };

function homeOf({ place }: Context): string {
  return place.parentId ?? place.channelId;
}

/** The reply that says why the tournament cannot start now, or null if it can. */
async function whyNotStart(context: Context, tournament: Tournament): Promise<Reply | null> {
  const { club, access } = context;
  const obstacle = tournament.state === "open" && access && obstacleToBoards(tournament, access);
  if (obstacle) return hindered("notice.cannot-post", obstacle);
  const problem = await startProblem(club.db, tournament, homeOf(context));
  return problem && refused(problem);
}

/** Cancels a tournament. The reply gives the weekly series' actual state, since the series may have ended by itself. */
async function callOff(context: Context, id: string, endSeries: boolean): Promise<Reply> {
  const { club } = context;
  const cancelled = await cancelTournament(club, id, actorOf(context), { endSeries });
  if (!cancelled.ok) return refused(cancelled.error);
  await repeatWeekly(club, id);
  const tournament = (await loadTournament(club.db, id)) as Tournament;
  const { nextId, seriesEnd } = tournament;
  const next = nextId === null ? null : await loadTournament(club.db, nextId);
  return afterChange(context, tournament, ({ t }) => ({
    content: lines(
      t(endSeries ? "organise.called-off.series" : "tournament.cancelled"),
      next?.startsAt ? t("told.next", moment(next.startsAt)) : null,
      seriesEnd && t(`tournament.series-end.${seriesEnd}`, { weeks: MAX_IDLE_WEEKS }),
    ),
  }));
}

export const handlers = {
  ...editHandlers,

  start: whileManaged(async (context, tournament) => {
    const { club } = context;
    const { id, startsAt } = tournament;
    const hindrance = await whyNotStart(context, tournament);
    if (hindrance) return hindrance;
    if (startsAt === null || startsAt <= club.now())
      return liveTournament("update", await startTournament(club, id, actorOf(context), homeOf(context)));
    const sureId = formatId("start-sure", id);
    return confirmation("confirm.start", "button.manage.start-now", sureId, moment(startsAt));
  }),
  "start-sure": whileManaged(async (context, tournament) => {
    const hindrance = await whyNotStart(context, tournament);
    if (hindrance) return hindrance;
    const result = await startTournament(context.club, tournament.id, actorOf(context), homeOf(context));
    return replyTo(result, (started) => afterChange(context, started, sentence("organise.started")));
  }),

  manage: whileManaged((context, tournament) => inPlace(context, (render) => manageView(render, tournament))),

  weekly: async (context, id, on) =>
    replyTo(await setWeekly(context.club, id, actorOf(context), on === 1), (tournament) =>
      afterChange(context, tournament, (render) =>
        manageView(render, tournament, render.t(tournament.weekly ? "organise.saved" : "organise.once")),
      ),
    ),

  entrants: whileManaged((context, tournament, page: number) =>
    inPlace(context, (render) => removableView(render, tournament, page)),
  ),
  remove: whileManaged((context, tournament) => {
    const entrant = entrantOf(tournament, context.values[0] ?? "");
    return entrant && entrant.status !== "removed"
      ? inPlace(context, (render) => removeQuestionView(render, tournament, entrant))
      : refused({ code: "not-an-entrant" });
  }),
  "remove-sure": async (context, id, playerId) =>
    replyTo(await removeFromTournament(context.club, id, actorOf(context), playerId), (tournament) =>
      afterChange(context, tournament, (render) =>
        manageView(render, tournament, render.t("organise.removed")),
      ),
    ),

  "call-off": whileManaged((context, tournament) => {
    const nextAt = tournament.weekly ? nextStart(tournament, context.club.now()) : null;
    return inPlace(context, (render) => callOffQuestionView(render, tournament, nextAt));
  }),
  "call-off-sure": (context, id) => callOff(context, id, false),
  "call-off-all": (context, id) => callOff(context, id, true),
} satisfies Partial<Handlers>;
