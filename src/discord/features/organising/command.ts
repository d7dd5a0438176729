import { MAX_NAME } from "../../../club/tournaments/limits.js";
import { createTournament } from "../../../club/tournaments/tournaments.js";
import { DEFAULT_FORMAT, FORMAT_NAMES, FORMATS } from "../../../pairing/formats.js";
import { obstacleTo } from "../../delivery/access.js";
import { command } from "../../interactions/command.js";
import { inServer } from "../../interactions/context.js";
import { hindered, refused, say } from "../../interactions/reply.js";
import { escaped, isBlank, plainLabel } from "../../ui/text.js";
import {
  CLOCK_OPTION,
  POSITION_OPTION,
  PRESET_OPTION,
  RULES_OPTIONS,
  readTermsRequest,
} from "../terms/options.js";
import { START_OPTION, startFor } from "../times/options.js";
import { typedIn } from "../times/suggestions.js";
import { liveTournament } from "../tournaments/replies.js";
import { LENGTH_OPTION, readLength } from "./length.js";

export const tournamentCommand = command(
  {
    name: { type: "string" },
    format: { type: "string", choices: FORMAT_NAMES },
    ...START_OPTION,
    ...CLOCK_OPTION,
    ...LENGTH_OPTION,
    rounds: { type: "integer", range: [1, 20] },
    twice: { type: "boolean" },
    rated: { type: "boolean" },
    ...PRESET_OPTION,
    ...RULES_OPTIONS,
    ...POSITION_OPTION,
  },
  async (context, options) => {
    const { club, place, person, access } = context;
    const { name = "", format = DEFAULT_FORMAT, length, rounds = null, twice = false, rated } = options;
    if (!inServer(place)) return refused({ code: "server-only" });
    const obstacle = access && obstacleTo("post", access);
    if (obstacle) return hindered("notice.cannot-post", obstacle);
    const terms = readTermsRequest(options);
    if (!terms.ok) return terms.error;
    if (length !== undefined && !FORMATS[format].length) return refused({ code: "no-length" });
    const lengthMs = length === undefined ? undefined : readLength(length);
    if (lengthMs === null) return say("notice.bad-length", { typed: escaped(typedIn(length ?? "")) });
    // The start comes last, so that nobody answers a question about it only to be refused for another option.
    const start = options.start === undefined ? null : await startFor(context, options.start);
    if (start && !start.ok) return start.error;
    const request = {
      // A long name is shortened with an ellipsis here, whereas the edit form refuses it.
      name: isBlank(name) ? null : plainLabel(name, MAX_NAME),
      ...{ format, rounds, twice, rated, lengthMs, termsRequest: terms.value },
      ...{ startsAt: start?.value.at ?? null, timeZone: start?.value.zone ?? null },
      ...(start?.value.weekly && { weekly: true, weeklyFrom: start.value.at }),
    };
    return liveTournament("public", await createTournament(club, place, person, request));
  },
);
