import { loadTournament, type Tournament } from "../../../club/tournaments/record.js";
import type { Context } from "../../interactions/context.js";
import { type Reply, refused } from "../../interactions/reply.js";

/** Makes a handler that loads its tournament, and refuses if that is over. */
export function whileManaged<Rest extends unknown[]>(
  reply: (context: Context, tournament: Tournament, ...rest: Rest) => Promise<Reply> | Reply,
) {
  return async (context: Context, id: string, ...rest: Rest): Promise<Reply> => {
    const tournament = await loadTournament(context.club.db, id);
    if (!tournament) return refused({ code: "no-such-tournament" });
    const over = tournament.state === "finished" || tournament.state === "cancelled";
    return over ? refused({ code: "tournament-over" }) : reply(context, tournament, ...rest);
  };
}
