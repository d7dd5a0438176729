import type { ClubResult } from "../../../club/refusal.js";
import { retryCopy } from "../../../club/tournaments/copies.js";
import {
  answerRollCall,
  entrantOf,
  joinTournament,
  pauseEntry,
  withdraw,
} from "../../../club/tournaments/entries.js";
import { channelsWithPastEvents, pastEvents } from "../../../club/tournaments/history.js";
import { loadTournament, type Tournament } from "../../../club/tournaments/record.js";
import { mayManage } from "../../../club/tournaments/tournaments.js";
import { succeed } from "../../../kalah/result.js";
import type { Handlers } from "../../interactions/command.js";
import { type Context, inServer } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import { inPlace, privately, type Reply, refused, replyTo, say } from "../../interactions/reply.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { confirmation } from "../confirmation/views.js";
import { openChannels } from "../lobby/visible.js";
import { crosstableView, hasCrosstable } from "./crosstable-view.js";
import { entryView } from "./entry-view.js";
import { ownGamesView, pairingsView } from "./pairings-view.js";
import { pastEventsView } from "./past-view.js";
import { actorOf, liveCard, liveTournament } from "./replies.js";
import { standingsView } from "./standings-view.js";
import { TABLE_PAGE } from "./table-lines.js";
import { eventRulesView } from "./views.js";

async function withTournament(
  context: Context,
  id: string,
  reply: (tournament: Tournament) => Reply | Promise<Reply>,
): Promise<Reply> {
  const tournament = await loadTournament(context.club.db, id);
  if (!tournament) return refused({ code: "no-such-tournament" });
  if (context.message?.isPrivate === false) await retryCopy(context.club, id, context.message.id);
  return reply(tournament);
}

function show(
  context: Context,
  id: string,
  view: (render: RenderOptions, tournament: Tournament) => Message,
  { anew = false }: { anew?: boolean } = {},
): Promise<Reply> {
  return withTournament(context, id, (tournament) => {
    const drawn = (render: RenderOptions): Message => view(render, tournament);
    return anew ? privately(drawn) : inPlace(context, drawn);
  });
}

/**
 * Before the start, the live message answers a click by itself if its list shows the change. Anybody else is told
 * privately what happens next, and the message follows within a few seconds, with one edit for many clicks.
 */
async function changeEntry(context: Context, id: string, result: ClubResult<Tournament>): Promise<Reply> {
  const { club, message, person } = context;
  if (!result.ok) {
    const { error } = result;
    const late = error.code === "tournament-started";
    return withTournament(context, id, () => (late ? say("entry.too-late") : refused(error)));
  }
  const tournament = result.value;
  const { state, messageId, table } = tournament;
  const listed = entrantOf(tournament, person.id) ? table.length : table.length + 1;
  if (state === "open" && message?.id === messageId && listed <= TABLE_PAGE)
    return liveTournament("update", result);
  if (message?.isPrivate === false) await retryCopy(club, id, message.id);
  return privately((render) => entryView(render, tournament, person.id));
}

async function listPast(context: Context, page: number, mode: "private" | "update"): Promise<Reply> {
  const { club, place, person, inspector } = context;
  if (!inServer(place)) return say("notice.server-only");
  const used = await channelsWithPastEvents(club.db, place.serverId);
  const { open } = await openChannels(club, place.canPost ? inspector : null, place, used);
  const channelIds = used.filter((channelId) => open.has(channelId));
  const past = await pastEvents(club.db, { serverId: place.serverId, channelIds, viewerId: person.id }, page);
  const view = (render: RenderOptions): Message => pastEventsView(render, past);
  return mode === "update" ? inPlace(context, view) : privately(view);
}

export const handlers = {
  join: async (context, id) =>
    changeEntry(context, id, await joinTournament(context.club, id, context.person)),
  pause: async (context, id) =>
    changeEntry(context, id, await pauseEntry(context.club, id, context.person.id)),
  here: async (context, id) =>
    changeEntry(context, id, await answerRollCall(context.club, id, context.person.id)),

  withdraw: (context, id) =>
    withTournament(context, id, async (tournament) => {
      const { club, person } = context;
      const status = entrantOf(tournament, person.id)?.status;
      const isIn = status !== undefined && status !== "withdrawn" && status !== "removed";
      return isIn && tournament.state === "running" && !tournament.closed
        ? privately(confirmation("confirm.withdraw", "button.withdraw", formatId("withdraw-sure", id)))
        : changeEntry(context, id, await withdraw(club, id, person.id));
    }),
  "withdraw-sure": async (context, id) =>
    replyTo(await withdraw(context.club, id, context.person.id), (tournament) => ({
      ...inPlace(context, (render) => entryView(render, tournament, context.person.id)),
      redraw: [liveCard(tournament)],
    })),

  /** From `/kalah games`. Those who manage the tournament post its message again; others get the standings. */
  event: (context, id) =>
    withTournament(context, id, (tournament) => {
      if (tournament.channelId !== context.place.channelId) return refused({ code: "no-such-tournament" });
      const unfinished = tournament.state === "open" || tournament.state === "running";
      if (unfinished && mayManage(tournament, actorOf(context)))
        return liveTournament("public", succeed(tournament));
      return privately((render) => standingsView(render, tournament, 0, context.person.id));
    }),

  table: (context, id, page) =>
    show(context, id, (render, tournament) => standingsView(render, tournament, page, context.person.id), {
      anew: true,
    }),
  standings: (context, id, page) =>
    show(context, id, (render, tournament) => standingsView(render, tournament, page, context.person.id)),
  "tie-breaks": (context, id, page) =>
    show(context, id, (render, tournament) =>
      standingsView(render, tournament, page, context.person.id, { tieBreaks: true }),
    ),
  pairings: (context, id) =>
    show(
      context,
      id,
      (render, tournament) => pairingsView(render, tournament, { round: 0, page: 0 }, context.person.id),
      { anew: true },
    ),
  "pairings-of": (context, id, round, page) =>
    show(context, id, (render, tournament) =>
      pairingsView(render, tournament, { round, page }, context.person.id),
    ),
  "pairings-own": (context, id, page) =>
    show(context, id, (render, tournament) => ownGamesView(render, tournament, page, context.person.id)),
  crosstable: (context, id, page) =>
    show(context, id, (render, tournament) =>
      hasCrosstable(tournament)
        ? crosstableView(
            render,
            tournament,
            Math.abs(Number.parseInt(context.values[0] ?? `${page}`, 10)) || 0,
          )
        : standingsView(render, tournament, 0, context.person.id),
    ),
  "event-rules": (context, id) =>
    withTournament(context, id, (tournament) => privately((render) => eventRulesView(render, tournament))),

  events: (context) => listPast(context, 0, "private"),
  "events-page": (context, page) => listPast(context, page, "update"),
} satisfies Partial<Handlers>;
