import { loadTournament } from "../../../club/tournaments/record.js";
import { parseStart } from "../../../club/tournaments/start-time.js";
import {
  cancelTournament,
  createTournament,
  mayManage,
  startTournament,
} from "../../../club/tournaments/tournaments.js";
import type { Key } from "../../../i18n/translate.js";
import { FORMAT_NAMES, FORMATS } from "../../../pairing/formats.js";
import { obstacleTo } from "../../delivery/access.js";
import { obstacleToBoards } from "../../delivery/tournament-access.js";
import { command, type Handlers } from "../../interactions/command.js";
import { inServer } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import { hindered, privately, refused, say } from "../../interactions/reply.js";
import { escaped, plainLabel } from "../../ui/text.js";
import { confirmation } from "../confirmation/views.js";
import { CLOCK_OPTION, PRESET_OPTION, RULES_OPTIONS, readTermsRequest } from "../terms/options.js";
import { actorOf, confirmed, liveTournament } from "../tournaments/replies.js";
import { NAME_LENGTH } from "../tournaments/views.js";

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
  start: async (context, id) => {
    const { club, access } = context;
    const tournament = await loadTournament(club.db, id);
    const mayStart = tournament?.state === "open" && mayManage(tournament, actorOf(context));
    const obstacle = mayStart && access && obstacleToBoards(tournament, access);
    if (obstacle) return hindered("notice.cannot-post", obstacle);
    return liveTournament("update", await startTournament(club, id, actorOf(context)));
  },

  "call-off": async (context, id) => {
    const tournament = await loadTournament(context.club.db, id);
    if (!tournament) return refused({ code: "no-such-tournament" });
    if (!mayManage(tournament, actorOf(context))) return refused({ code: "not-organiser" });
    return privately(confirmation("confirm.call-off", "button.call-off", formatId("call-off-sure", id)));
  },
  "call-off-sure": async (context, id) =>
    confirmed(context, "tournament.cancelled", await cancelTournament(context.club, id, actorOf(context))),
} satisfies Partial<Handlers>;
