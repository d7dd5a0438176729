import type { Club } from "../../../club/club.js";
import type { ClubResult } from "../../../club/refusal.js";
import { subjectOf } from "../../../club/subjects.js";
import { followMove } from "../../../club/tournaments/copies.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import type { TournamentActor } from "../../../club/tournaments/tournaments.js";
import type { LiveMessage } from "../../delivery/redraw.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, type LiveReply, type MessageReply, type Reply, refused } from "../../interactions/reply.js";
import type { View } from "../../ui/message.js";
import { tournamentView } from "./views.js";

export function liveCard(tournament: Tournament): LiveMessage {
  const { id, messageId, messageVersion } = tournament;
  const onMoved = (club: Club): Promise<void> => followMove(club, tournament);
  return {
    subject: subjectOf("tournament", id),
    messageId,
    messageVersion,
    audience: tournament,
    former: "tournament-copy",
    onMoved,
  };
}

export function liveTournament(mode: LiveReply["mode"], result: ClubResult<Tournament>): Reply {
  if (!result.ok) return refused(result.error);
  const tournament = result.value;
  return {
    kind: "live",
    mode,
    live: liveCard(tournament),
    view: (render) => tournamentView(render, tournament),
  };
}

/** Shows a private view after a change, and has the tournament's own message redrawn. */
export function afterChange(context: Context, tournament: Tournament, view: View): MessageReply {
  return { ...inPlace(context, view), redraw: [liveCard(tournament)] };
}

export function actorOf({ person, place, managesServer }: Context): TournamentActor {
  return { id: person.id, managesServerId: managesServer ? place.serverId : null };
}
