import type { Club } from "../../../club/club.js";
import type { ClubResult } from "../../../club/refusal.js";
import { subjectOf } from "../../../club/subjects.js";
import { followMove } from "../../../club/tournaments/copies.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import type { TournamentActor } from "../../../club/tournaments/tournaments.js";
import type { Key } from "../../../i18n/translate.js";
import type { LiveMessage } from "../../delivery/redraw.js";
import type { Context } from "../../interactions/context.js";
import type { LiveReply, MessageReply } from "../../interactions/reply.js";
import { inPlace, type Reply, replyTo, sentence } from "../../interactions/reply.js";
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
  return replyTo(
    result,
    (post): LiveReply => ({
      kind: "live",
      mode,
      live: liveCard(post),
      view: (render) => tournamentView(render, post),
    }),
  );
}

/** Replies to a confirmation with one sentence, and has the tournament's own message redrawn. */
export function confirmed(context: Context, key: Key, result: ClubResult<Tournament>): Reply {
  return replyTo(
    result,
    (post): MessageReply => ({ ...inPlace(context, sentence(key)), redraw: [liveCard(post)] }),
  );
}

export function actorOf({ person, place, managesServer }: Context): TournamentActor {
  return { id: person.id, managesServerId: managesServer ? place.serverId : null };
}
