import { wantingNoAlerts } from "../../../club/notifications/pings.js";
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
import { isCorrespondence } from "../../../pairing/clock.js";
import type { Context } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import type { MemberContext } from "../../interactions/permissions.js";
import {
  confirmation,
  inPlace,
  privately,
  type Reply,
  refused,
  replyTo,
  say,
} from "../../interactions/reply.js";
import type { Message, View } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { openChannels } from "../lobby/visible.js";
import type { PermittedHandlers } from "../permitted.js";
import { crosstableView, hasCrosstable } from "./crosstable-view.js";
import { entryView } from "./entry-view.js";
import { ownGamesView, pairingsView } from "./pairings-view.js";
import { pastEventsView } from "./past-view.js";
import { actorOf, afterChange, liveTournament } from "./replies.js";
import { eventDetailsView, eventRulesView } from "./rules-view.js";
import { standingsView } from "./standings-view.js";
import { TABLE_PAGE } from "./table-lines.js";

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

/** Makes the handler that shows one of a tournament's private views. `anew` leaves the clicked message as it is. */
function showing<Fields extends number[]>(
  view: (render: RenderOptions, tournament: Tournament, context: Context, ...fields: Fields) => Message,
  { anew = false } = {},
) {
  return (context: Context, id: string, ...fields: Fields): Promise<Reply> =>
    withTournament(context, id, (tournament) => {
      const drawn: View = (render) => view(render, tournament, context, ...fields);
      return anew ? privately(drawn) : inPlace(context, drawn);
    });
}

/**
 * Answers a click that changed somebody's entry. Before the start, it updates the tournament's message if the list
 * there shows the change. Otherwise it replies privately, and one later edit covers many clicks.
 */
async function changeEntry(
  context: Context,
  id: string,
  result: ClubResult<Tournament>,
  { joins = false, answered = false } = {},
): Promise<Reply> {
  const { club, message, person } = context;
  if (!result.ok) {
    const { error } = result;
    return withTournament(context, id, (tournament) => {
      // Somebody who presses Join again wants to know where their game is.
      if (error.code === "already-joined" && !tournament.closed)
        return privately((render) => entryView(render, tournament, person.id));
      return error.code === "tournament-started" ? say("entry.too-late") : refused(error);
    });
  }
  const tournament = result.value;
  const { state, messageId, table } = tournament;
  const listed = entrantOf(tournament, person.id) ? table.length : table.length + 1;
  const unpinged =
    joins && !isCorrespondence(tournament) && (await wantingNoAlerts(club.db, [person.id])).length > 0;
  if (state === "open" && message?.id === messageId && listed <= TABLE_PAGE && !unpinged)
    return liveTournament("update", result);
  if (message?.isPrivate === false) await retryCopy(club, id, message.id);
  return privately((render) => entryView(render, tournament, person.id, { unpinged, answered }));
}

async function listPast(context: MemberContext, page: number): Promise<Reply> {
  const { club, place, person, inspector } = context;
  const used = (await channelsWithPastEvents(club.db, place.serverId)).map((channelId) => ({ channelId }));
  const { isOpen } = await openChannels(club, place.canPost ? inspector : null, place, used);
  const channelIds = used.filter(isOpen).map(({ channelId }) => channelId);
  const past = await pastEvents(club.db, { serverId: place.serverId, channelIds, viewerId: person.id }, page);
  return inPlace(context, (render) => pastEventsView(render, past));
}

export const handlers = {
  join: async (context, id) =>
    changeEntry(context, id, await joinTournament(context.club, id, context.person), { joins: true }),
  pause: async (context, id) =>
    changeEntry(context, id, await pauseEntry(context.club, id, context.person.id)),
  here: async (context, id) =>
    changeEntry(context, id, await answerRollCall(context.club, id, context.person.id), { answered: true }),

  withdraw: (context, id) =>
    withTournament(context, id, async (tournament) => {
      const { club, person } = context;
      const status = entrantOf(tournament, person.id)?.status;
      const isIn = status !== undefined && status !== "withdrawn" && status !== "removed";
      return isIn && tournament.state === "running" && !tournament.closed
        ? confirmation("confirm.withdraw", "button.withdraw", formatId("withdraw-sure", id))
        : changeEntry(context, id, await withdraw(club, id, person.id));
    }),
  "withdraw-sure": async (context, id) =>
    replyTo(await withdraw(context.club, id, context.person.id), (tournament) =>
      afterChange(context, tournament, (render) => entryView(render, tournament, context.person.id)),
    ),

  /** From `/kalah games`. Those who manage the tournament post its message again; others get the standings. */
  event: (context, id) =>
    withTournament(context, id, (tournament) => {
      if (tournament.channelId !== context.place.channelId) return refused({ code: "no-such-tournament" });
      const unfinished = tournament.state === "open" || tournament.state === "running";
      if (unfinished && mayManage(tournament, actorOf(context)))
        return liveTournament("public", succeed(tournament));
      return privately((render) => standingsView(render, tournament, 0, context.person.id));
    }),

  table: showing(
    (render, tournament, { person }, page: number) => standingsView(render, tournament, page, person.id),
    { anew: true },
  ),
  standings: showing((render, tournament, { person }, page: number) =>
    standingsView(render, tournament, page, person.id),
  ),
  "tie-breaks": showing((render, tournament, { person }, page: number) =>
    standingsView(render, tournament, page, person.id, { tieBreaks: true }),
  ),
  pairings: showing(
    (render, tournament, { person }) => pairingsView(render, tournament, { round: 0, page: 0 }, person.id),
    { anew: true },
  ),
  "pairings-of": showing((render, tournament, { person }, round: number, page: number) =>
    pairingsView(render, tournament, { round, page }, person.id),
  ),
  "pairings-own": showing((render, tournament, { person }, page: number) =>
    ownGamesView(render, tournament, page, person.id),
  ),
  crosstable: showing((render, tournament, { person, values }, page: number) =>
    hasCrosstable(tournament)
      ? crosstableView(render, tournament, Math.abs(Number.parseInt(values[0] ?? `${page}`, 10)) || 0)
      : standingsView(render, tournament, 0, person.id),
  ),
  "event-rules": showing((render, tournament) => eventRulesView(render, tournament), { anew: true }),
  "event-details": showing((render, tournament, _context, page: number) =>
    (page === 0 ? eventRulesView : eventDetailsView)(render, tournament),
  ),

  events: (context) => listPast({ ...context, message: null }, 0),
  "events-page": listPast,
} satisfies Partial<PermittedHandlers>;
