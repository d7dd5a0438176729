import { loadTournament, type Tournament } from "../../../club/tournaments/record.js";
import { mayManage } from "../../../club/tournaments/tournaments.js";
import type { Context } from "../../interactions/context.js";
import { type Reply, refused } from "../../interactions/reply.js";
import { actorOf } from "../tournaments/replies.js";

/** Makes a handler that loads its tournament, and refuses if that is over or is not the person's to manage. */
export function whileManaged<Rest extends unknown[]>(
  reply: (context: Context, tournament: Tournament, ...rest: Rest) => Promise<Reply> | Reply,
) {
  return async (context: Context, id: string, ...rest: Rest): Promise<Reply> => {
    const tournament = await loadTournament(context.club.db, id);
    if (!tournament) return refused({ code: "no-such-tournament" });
    if (!mayManage(tournament, actorOf(context))) return refused({ code: "not-organiser" });
    const over = tournament.state === "finished" || tournament.state === "cancelled";
    return over ? refused({ code: "tournament-over" }) : reply(context, tournament, ...rest);
  };
}
