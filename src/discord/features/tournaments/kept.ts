// A tournament's kept messages: its live one, earlier copies of that, and its podium.

import { RESTJSONErrorCodes as Codes } from "discord.js";
import type { Club } from "../../../club/club.js";
import { type KeptMessage, retryRefused } from "../../../club/messages/messages.js";
import { wantingNoAlerts } from "../../../club/notifications/pings.js";
import { announceResult, hasNewWinner, isAnnounced, isSurplus } from "../../../club/tournaments/copies.js";
import { isUnwanted } from "../../../club/tournaments/opening.js";
import { loadTournament, type Tournament } from "../../../club/tournaments/record.js";
import { channelFoundGone } from "../../../club/tournaments/rehousing.js";
import { SECOND } from "../../../pairing/clock.js";
import { FORMATS } from "../../../pairing/formats.js";
import { codeOf } from "../../delivery/channels.js";
import { whatIsMissing } from "../../delivery/editor.js";
import type { Redraw } from "../../delivery/redraw.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import type { KeptView } from "../job.js";
import { asProgrammePost } from "../programme-post.js";
import { podiumView } from "./podium-view.js";
import { liveCard } from "./replies.js";
import { droppedCopyView, tournamentView } from "./views.js";

/** An arena's table changes every few seconds, and most of a channel's rate limit must be left to the boards. */
const ARENA_GAP = { live: 5 * SECOND, copy: 20 * SECOND };

type TournamentView = (
  club: Club,
  tournament: Tournament,
  render: RenderOptions,
  kept: KeptMessage,
) => Promise<Redraw>;

/** A tournament's messages retry refused edits, since after its end no click may come to show that permissions are back. */
function keptView(view: TournamentView): KeptView {
  return async ({ club, renderOptions }, { id, kept }) => {
    const tournament = await loadTournament(club.db, id);
    return (
      tournament && {
        persistent: true,
        ...(await view(club, tournament, renderOptions.forAudience(tournament), kept)),
      }
    );
  };
}

function gapOf({ format, state }: Tournament, which: keyof typeof ARENA_GAP): number | undefined {
  return FORMATS[format].continuous && state === "running" ? ARENA_GAP[which] : undefined;
}

export const keptTournament: KeptView = keptView(async (club, tournament, render, kept) => {
  const { state, messageId } = tournament;
  const { former, onMoved } = liveCard(tournament);
  const byItself = tournament.organiserId === null;
  const hasResult = state === "finished" && !(byItself && tournament.games.length === 0);
  const announces = hasResult && !(await isAnnounced(club.db, tournament));
  const draw = (): Message => ({ ...tournamentView(render, tournament), ...(byItself && { silent: true }) });
  return {
    ...{ draw, former, onMoved, trouble: "board" },
    gapMs: gapOf(tournament, "live"),
    // A void or a deletion is no reason to bring back the message of a tournament that is over.
    posts: state === "open" || state === "running" || announces,
    // Nobody can join without a message.
    awaited: state === "open" && messageId === null,
    ...(isUnwanted(tournament) && state === "open" && { ...asProgrammePost({ club }, kept), awaited: false }),
    async after(_miss, error) {
      const missing = whatIsMissing(error);
      // The tournament is read after its message, and may have moved in between.
      if (missing && missing !== "message" && kept.channelId === tournament.channelId)
        await channelFoundGone(club, tournament, { isForum: missing === "forum" });
      if (announces) await announceResult(club, tournament, "podium");
    },
  };
});

export const keptCopy: KeptView = keptView(async ({ db }, tournament, render, kept) => {
  const last = await isSurplus(db, tournament, kept);
  const draw = (): Message => (last ? droppedCopyView : tournamentView)(render, tournament);
  return { draw, last, disposable: true, gapMs: gapOf(tournament, "copy") };
});

/** The podium is a new message: by now the live one is far above the last board, and edits notify nobody. */
export const keptPodium: KeptView = keptView(async (club, tournament, render, { messageId }) => ({
  draw: () => podiumView(render, tournament),
  posts:
    messageId === null &&
    podiumView(render, tournament, {
      unpinged: await wantingNoAlerts(
        club.db,
        tournament.entrants.map(({ playerId }) => playerId),
      ),
    }),
  trouble: "board",
  async after(_miss, error) {
    if (codeOf(error) === Codes.InvalidActionOnArchivedThread && (await hasNewWinner(club.db, tournament)))
      await announceResult(club, tournament, "correction");
  },
}));

/** A correction is posted if a void has changed the winner and the podium cannot be edited. */
export const keptCorrection: KeptView = keptView(
  async ({ db }, tournament, render, { messageId, subject }) => {
    if (messageId === null && !(await hasNewWinner(db, tournament))) return { draw: null };
    return {
      draw: () => podiumView(render, tournament, { correction: true }),
      posts: messageId === null,
      trouble: "board",
      // The post reopens an archived thread, so the tournament's other messages can be edited again.
      onMoved: (club) => retryRefused(club, subject),
    };
  },
);
