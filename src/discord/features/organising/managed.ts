import { loadTournament, type Tournament } from "../../../club/tournaments/record.js";
import { mayManage } from "../../../club/tournaments/tournaments.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, type MessageReply, type Reply, refused } from "../../interactions/reply.js";
import type { View } from "../../ui/message.js";
import { actorOf, liveCard } from "../tournaments/replies.js";

/** Replies only if the tournament is not over and the person may manage it. */
export async function whileManaged(
  context: Context,
  id: string,
  reply: (tournament: Tournament) => Promise<Reply> | Reply,
): Promise<Reply> {
  const tournament = await loadTournament(context.club.db, id);
  if (!tournament) return refused({ code: "no-such-tournament" });
  if (!mayManage(tournament, actorOf(context))) return refused({ code: "not-organiser" });
  const over = tournament.state === "finished" || tournament.state === "cancelled";
  return over ? refused({ code: "tournament-over" }) : reply(tournament);
}

/** Shows a private view after a change, and has the tournament's own message redrawn. */
export function afterChange(context: Context, post: Tournament, view: View): MessageReply {
  return { ...inPlace(context, view), redraw: [liveCard(post)] };
}
