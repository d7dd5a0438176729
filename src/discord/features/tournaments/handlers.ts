import { joinTournament, withdraw } from "../../../club/tournaments/entries.js";
import { loadTournament } from "../../../club/tournaments/record.js";
import { mayManage } from "../../../club/tournaments/tournaments.js";
import { succeed } from "../../../kalah/result.js";
import type { Handlers } from "../../interactions/command.js";
import { formatId } from "../../interactions/custom-id.js";
import { inPlace, privately, refused } from "../../interactions/reply.js";
import { confirmation } from "../confirmation/views.js";
import { actorOf, confirmed, liveTournament } from "./replies.js";
import { standingsView } from "./views.js";

export const handlers = {
  join: async ({ club, person }, id) => liveTournament("update", await joinTournament(club, id, person)),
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
      tournament.entrants.some(({ playerId, status }) => playerId === person.id && status === "playing");
    if (playing)
      return privately(confirmation("confirm.withdraw", "button.withdraw", formatId("withdraw-sure", id)));
    return liveTournament("update", await withdraw(club, id, person.id));
  },
  "withdraw-sure": async (context, id) =>
    confirmed(context, "notice.withdrawn", await withdraw(context.club, id, context.person.id)),

  table: async (context, id, page) => {
    const tournament = await loadTournament(context.club.db, id);
    return tournament
      ? inPlace(context, (render) => standingsView(render, tournament, page, context.person.id))
      : refused({ code: "no-such-tournament" });
  },
} satisfies Partial<Handlers>;
