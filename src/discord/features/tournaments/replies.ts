import { touchLobbies } from "../../../club/lobby/touch.js";
import type { ClubResult } from "../../../club/refusal.js";
import { followLive, keepCopies, loadCopy } from "../../../club/tournaments/copies.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import type { TournamentActor } from "../../../club/tournaments/tournaments.js";
import type { Key } from "../../../i18n/translate.js";
import type { LivePost } from "../../delivery/publisher.js";
import type { Context } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import type { LiveReply, MessageReply } from "../../interactions/reply.js";
import { inPlace, type Reply, replyTo, sentence } from "../../interactions/reply.js";
import { tournamentView } from "./views.js";

export function livePost(post: Tournament): LivePost {
  return {
    kind: "tournament",
    post,
    onShown: (club) => followLive(club, post),
    // The new message is recorded too, in case another is posted at the same moment and takes its place.
    async onMoved(club, messageId) {
      await keepCopies(club, post, post.messageId ? [post.messageId, messageId] : [messageId]);
      await touchLobbies(club.db, post.serverId);
    },
  };
}

export function liveTournament(mode: LiveReply["mode"], result: ClubResult<Tournament>): Reply {
  return replyTo(
    result,
    (post): LiveReply => ({
      kind: "live",
      mode,
      live: livePost(post),
      view: (render) => tournamentView(render, post),
    }),
  );
}

/** Replies to a confirmation with one sentence, and has the tournament's own message redrawn. */
export function confirmed(context: Context, key: Key, result: ClubResult<Tournament>): Reply {
  return replyTo(
    result,
    (post): MessageReply => ({ ...inPlace(context, sentence(key)), redraw: [livePost(post)] }),
  );
}

/** Notices and boards have some of the same buttons, but not the tournament's Rules, which 0.1.0 gave the id `terms`. */
function isOnCopy({ message, place }: Context, { id, channelId }: Tournament): boolean {
  const marks = [formatId("event-rules", id), formatId("terms", id)];
  if (!message || message.isPrivate || place.channelId !== channelId) return false;
  return message.controlIds.some((controlId) => marks.includes(controlId));
}

/** A clicked copy that was unknown, or could not be edited, is brought up to date and kept so. */
export async function adoptCopy(context: Context, tournament: Tournament): Promise<void> {
  const { club, message } = context;
  if (!message || message.id === tournament.messageId || !isOnCopy(context, tournament)) return;
  const known = await loadCopy(club.db, message.id);
  if (!known || known.failures > 0) await keepCopies(club, tournament, [message.id]);
}

export function actorOf({ person, place, managesServer }: Context): TournamentActor {
  return { id: person.id, managesServerId: managesServer ? place.serverId : null };
}
