import type { ClubResult } from "../../../club/refusal.js";
import { loadTournament, type Tournament } from "../../../club/tournaments/record.js";
import { parseStart } from "../../../club/tournaments/start-time.js";
import {
  cancelTournament,
  createTournament,
  joinTournament,
  mayManage,
  startTournament,
  type TournamentActor,
  withdraw,
} from "../../../club/tournaments/tournaments.js";
import type { Key } from "../../../i18n/translate.js";
import { succeed } from "../../../kalah/result.js";
import { FORMAT_NAMES, FORMATS } from "../../../pairing/formats.js";
import { obstacleTo } from "../../delivery/access.js";
import { obstacleToBoards } from "../../delivery/tournament-access.js";
import { command, type Handlers } from "../../interactions/command.js";
import { type Context, inServer } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import type { LiveReply, MessageReply } from "../../interactions/reply.js";
import {
  hindered,
  inPlace,
  privately,
  type Reply,
  refused,
  replyTo,
  say,
  sentence,
} from "../../interactions/reply.js";
import { escaped, plainLabel } from "../../ui/text.js";
import { confirmation } from "../confirmation/views.js";
import { CLOCK_OPTION, PRESET_OPTION, RULES_OPTIONS, readTermsRequest } from "../terms/options.js";
import { NAME_LENGTH, standingsView, tournamentView } from "./views.js";

function liveTournament(mode: LiveReply["mode"], result: ClubResult<Tournament>): Reply {
  return replyTo(
    result,
    (post): LiveReply => ({
      kind: "live",
      mode,
      live: { kind: "tournament", post },
      view: (render) => tournamentView(render, post),
    }),
  );
}

/** Replies to a confirmation with one sentence, and has the tournament's own message redrawn. */
function confirmed(context: Context, key: Key, result: ClubResult<Tournament>): Reply {
  return replyTo(
    result,
    (post): MessageReply => ({ ...inPlace(context, sentence(key)), redraw: [{ kind: "tournament", post }] }),
  );
}

function actorOf({ person, place, managesServer }: Context): TournamentActor {
  return { id: person.id, managesServerId: managesServer ? place.serverId : null };
}

export const commands = {
  tournament: command(
    {
      name: { type: "string" },
      format: { type: "string", choices: FORMAT_NAMES },
      start: { type: "string" },
      ...CLOCK_OPTION,
      rounds: { type: "integer", range: [1, 20] },
      twice: { type: "boolean" },
      rated: { type: "boolean" },
      ...PRESET_OPTION,
      ...RULES_OPTIONS,
    },
    async ({ club, place, person, access }, options) => {
      const { name, format = "swiss", start, rounds = null, twice = false, rated = true } = options;
      if (!inServer(place)) return say("notice.server-only");
      const obstacle = access && obstacleTo("post", access);
      if (obstacle) return hindered("notice.cannot-post", obstacle);
      const terms = readTermsRequest(options);
      if (!terms.ok) return terms.error;
      const termsRequest = terms.value;
      const startsAt = start === undefined ? null : parseStart(start, club.now());
      if (start !== undefined && startsAt === null) return say("notice.bad-start", { typed: escaped(start) });
      if (rounds !== null && !FORMATS[format].takesRounds) return say(`notice.no-rounds.${format}` as Key);
      const request = {
        name: name === undefined ? null : plainLabel(name, NAME_LENGTH),
        format,
        rounds,
        twice,
        rated,
        startsAt,
        termsRequest,
      };
      return liveTournament("public", await createTournament(club, place, person, request));
    },
  ),
};

export const handlers = {
  join: async ({ club, person }, id) => liveTournament("update", await joinTournament(club, id, person)),
  start: async (context, id) => {
    const { club, access } = context;
    const tournament = await loadTournament(club.db, id);
    const mayStart = tournament?.state === "open" && mayManage(tournament, actorOf(context));
    const obstacle = mayStart && access && obstacleToBoards(tournament, access);
    if (obstacle) return hindered("notice.cannot-post", obstacle);
    return liveTournament("update", await startTournament(club, id, actorOf(context)));
  },

  /** From `/kalah games`. Those who manage the tournament post its message again; others get the standings. */
  event: async (context, id) => {
    const tournament = await loadTournament(context.club.db, id);
    if (tournament?.channelId !== context.place.channelId) return refused({ code: "no-such-tournament" });
    if (tournament.state !== "finished" && mayManage(tournament, actorOf(context)))
      return liveTournament("public", succeed(tournament));
    return privately((render) => standingsView(render, tournament, 0, context.person.id));
  },

  withdraw: async ({ club, person }, id) => {
    const tournament = await loadTournament(club.db, id);
    const playing =
      tournament?.state === "running" &&
      tournament.entrants.some(({ playerId, withdrawn }) => playerId === person.id && !withdrawn);
    if (playing)
      return privately(confirmation("confirm.withdraw", "button.withdraw", formatId("withdraw-sure", id)));
    return liveTournament("update", await withdraw(club, id, person.id));
  },
  "withdraw-sure": async (context, id) =>
    confirmed(context, "notice.withdrawn", await withdraw(context.club, id, context.person.id)),

  "call-off": async (context, id) => {
    const tournament = await loadTournament(context.club.db, id);
    if (!tournament) return refused({ code: "no-such-tournament" });
    if (!mayManage(tournament, actorOf(context))) return refused({ code: "not-organiser" });
    return privately(confirmation("confirm.call-off", "button.call-off", formatId("call-off-sure", id)));
  },
  "call-off-sure": async (context, id) =>
    confirmed(context, "tournament.cancelled", await cancelTournament(context.club, id, actorOf(context))),

  table: async (context, id, page) => {
    const tournament = await loadTournament(context.club.db, id);
    return tournament
      ? inPlace(context, (render) => standingsView(render, tournament, page, context.person.id))
      : refused({ code: "no-such-tournament" });
  },
} satisfies Partial<Handlers>;
