import type { ClubResult } from "../../../club/refusal.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import type { TournamentActor } from "../../../club/tournaments/tournaments.js";
import type { Key } from "../../../i18n/translate.js";
import type { Context } from "../../interactions/context.js";
import type { LiveReply, MessageReply } from "../../interactions/reply.js";
import { inPlace, type Reply, replyTo, sentence } from "../../interactions/reply.js";
import { tournamentView } from "./views.js";

export function liveTournament(mode: LiveReply["mode"], result: ClubResult<Tournament>): Reply {
  return replyTo(
    result,
    (post): LiveReply => ({
      kind: "live",
      mode,
      live: { kind: "tournament", post },
      view: (render) => tournamentView(render, post),
    }),
  );
}

/** Replies to a confirmation with one sentence, and has the tournament's own message redrawn. */
export function confirmed(context: Context, key: Key, result: ClubResult<Tournament>): Reply {
  return replyTo(
    result,
    (post): MessageReply => ({ ...inPlace(context, sentence(key)), redraw: [{ kind: "tournament", post }] }),
  );
}

export function actorOf({ person, place, managesServer }: Context): TournamentActor {
  return { id: person.id, managesServerId: managesServer ? place.serverId : null };
}
