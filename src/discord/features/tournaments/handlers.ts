import { type ClubResult, refuse } from "../../../club/refusal.js";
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
import { command, type Handlers } from "../../interactions/command.js";
import { confirmation } from "../../interactions/confirmation.js";
import { type Context, inServer } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import { inPlace, live, privately, type Reply, say, sentence } from "../../interactions/reply.js";
import { escaped, plain } from "../../ui/text.js";
import { CLOCK_OPTION, PRESET_OPTION, RULES_OPTIONS, readTermsRequest } from "../terms/options.js";
import { NAME_LENGTH, standingsView, tournamentView } from "./views.js";

function posted(how: "public" | "update", outcome: ClubResult<Tournament>): Reply {
  return outcome.ok
    ? live(how, "tournament", outcome.value, (render) => tournamentView(render, outcome.value))
    : outcome;
}

function confirmed(
  context: Context,
  key: "notice.withdrawn" | "tournament.cancelled",
  outcome: ClubResult<Tournament>,
): Reply {
  return outcome.ok
    ? { ...inPlace(context, sentence(key)), elsewhere: [{ kind: "tournament", post: outcome.value }] }
    : outcome;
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
    async ({ club, place, person }, given) => {
      const { name, format = "swiss", start, rounds = null, twice = false, rated = true } = given;
      if (!inServer(place)) return say("notice.server-only");
      if (!place.maySend) return say(place.canPost ? "notice.cannot-post" : "notice.not-installed");
      const termsRequest = readTermsRequest(given);
      if ("how" in termsRequest) return termsRequest;
      const startsAt = start === undefined ? null : parseStart(start, club.now());
      if (start !== undefined && startsAt === null) return say("notice.bad-start", { typed: escaped(start) });
      if (rounds !== null && !FORMATS[format].takesRounds) return say(`notice.no-rounds.${format}` as Key);
      const plan = {
        name: name === undefined ? null : plain(name, NAME_LENGTH),
        format,
        rounds,
        twice,
        rated,
        startsAt,
        termsRequest,
      };
      return posted("public", await createTournament(club, place, person, plan));
    },
  ),
};

export const handlers = {
  join: async ({ club, person }, id) => posted("update", await joinTournament(club, id, person)),
  start: async (context, id) =>
    context.place.maySend
      ? posted("update", await startTournament(context.club, id, actorOf(context)))
      : say("notice.cannot-post"),

  /** Those who run it post its message afresh. Anybody else gets the standings. */
  event: async (context, id) => {
    const tournament = await loadTournament(context.club.db, id);
    if (tournament?.channelId !== context.place.channelId) return refuse("no-such-tournament");
    if (tournament.state !== "finished" && mayManage(tournament, actorOf(context)))
      return posted("public", succeed(tournament));
    return privately((render) => standingsView(render, tournament, 0, context.person.id));
  },

  withdraw: async ({ club, person }, id) => {
    const tournament = await loadTournament(club.db, id);
    const playing =
      tournament?.state === "running" &&
      tournament.entrants.some(({ playerId, withdrawn }) => playerId === person.id && !withdrawn);
    if (playing)
      return privately(confirmation("confirm.withdraw", "button.withdraw", formatId("withdraw-sure", id)));
    return posted("update", await withdraw(club, id, person.id));
  },
  "withdraw-sure": async (context, id) =>
    confirmed(context, "notice.withdrawn", await withdraw(context.club, id, context.person.id)),

  "call-off": async (context, id) => {
    const tournament = await loadTournament(context.club.db, id);
    if (!tournament) return refuse("no-such-tournament");
    if (!mayManage(tournament, actorOf(context))) return refuse("not-organiser");
    return privately(confirmation("confirm.call-off", "button.call-off", formatId("call-off-sure", id)));
  },
  "call-off-sure": async (context, id) =>
    confirmed(context, "tournament.cancelled", await cancelTournament(context.club, id, actorOf(context))),

  table: async (context, id, page) => {
    const tournament = await loadTournament(context.club.db, id);
    return tournament
      ? inPlace(context, (render) => standingsView(render, tournament, page, context.person.id))
      : refuse("no-such-tournament");
  },
} satisfies Partial<Handlers>;
