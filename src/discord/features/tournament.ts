import { type Outcome, refuse } from "../../club/refusal.js";
import { parseStart } from "../../club/start-time.js";
import { FORMATS, loadTournament, type Tournament } from "../../club/tournament-record.js";
import {
  cancelTournament,
  createTournament,
  joinTournament,
  type Official,
  runs,
  startTournament,
  withdraw,
} from "../../club/tournaments.js";
import { succeed } from "../../kalah/result.js";
import { inPlace, live, privately, type Reply, say, sentence } from "../answer.js";
import { command, type Handlers } from "../command.js";
import { formatId } from "../ids.js";
import { escaped, plain } from "../text.js";
import { confirmation } from "../views/refusal.js";
import { NAME_LENGTH, standingsView, tournamentView } from "../views/tournament.js";
import { inServer, type Visit } from "../visit.js";
import { CLOCK_OPTION, PRESET_OPTION, RULES_OPTIONS, readWish } from "./terms.js";

function posted(how: "public" | "update", outcome: Outcome<Tournament>): Reply {
  return outcome.ok
    ? live(how, "tournament", outcome.value, (look) => tournamentView(look, outcome.value))
    : outcome;
}

function confirmed(
  visit: Visit,
  key: "notice.withdrawn" | "tournament.cancelled",
  outcome: Outcome<Tournament>,
): Reply {
  return outcome.ok
    ? { ...inPlace(visit, sentence(key)), elsewhere: [{ kind: "tournament", post: outcome.value }] }
    : outcome;
}

function officialOf({ person, place, managesServer }: Visit): Official {
  return { id: person.id, managesServerId: managesServer ? place.serverId : null };
}

export const commands = {
  tournament: command(
    {
      name: { type: "string" },
      format: { type: "string", choices: FORMATS },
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
      const wish = readWish(given);
      if ("how" in wish) return wish;
      const startsAt = start === undefined ? null : parseStart(start, club.now());
      if (start !== undefined && startsAt === null) return say("notice.bad-start", { typed: escaped(start) });
      if (rounds !== null && format === "round-robin") return say("notice.rounds-swiss-only");
      const plan = {
        name: name === undefined ? null : plain(name, NAME_LENGTH),
        format,
        rounds,
        twice,
        rated,
        startsAt,
        wish,
      };
      return posted("public", await createTournament(club, place, person, plan));
    },
  ),
};

export const handlers = {
  join: async ({ club, person }, id) => posted("update", await joinTournament(club, id, person)),
  start: async (visit, id) =>
    visit.place.maySend
      ? posted("update", await startTournament(visit.club, id, officialOf(visit)))
      : say("notice.cannot-post"),

  /** Those who run it post its message afresh. Anybody else gets the standings. */
  event: async (visit, id) => {
    const tournament = await loadTournament(visit.club.db, id);
    if (tournament?.channelId !== visit.place.channelId) return refuse("no-such-tournament");
    if (tournament.state !== "finished" && runs(tournament, officialOf(visit)))
      return posted("public", succeed(tournament));
    return privately((look) => standingsView(look, tournament, 0, visit.person.id));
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
  "withdraw-sure": async (visit, id) =>
    confirmed(visit, "notice.withdrawn", await withdraw(visit.club, id, visit.person.id)),

  "call-off": async (visit, id) => {
    const tournament = await loadTournament(visit.club.db, id);
    if (!tournament) return refuse("no-such-tournament");
    if (!runs(tournament, officialOf(visit))) return refuse("not-organiser");
    return privately(confirmation("confirm.call-off", "button.call-off", formatId("call-off-sure", id)));
  },
  "call-off-sure": async (visit, id) =>
    confirmed(visit, "tournament.cancelled", await cancelTournament(visit.club, id, officialOf(visit))),

  table: async (visit, id, page) => {
    const tournament = await loadTournament(visit.club.db, id);
    return tournament
      ? inPlace(visit, (look) => standingsView(look, tournament, page, visit.person.id))
      : refuse("no-such-tournament");
  },
} satisfies Partial<Handlers>;
