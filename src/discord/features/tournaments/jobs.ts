import { createHash } from "node:crypto";
import { RESTJSONErrorCodes as Codes, LimitedCollection } from "discord.js";
import { type Club, HOUR, SECOND } from "../../../club/club.js";
import { type Claim, reschedule } from "../../../club/jobs/job.js";
import { touchLobbies } from "../../../club/lobby/touch.js";
import { updatePost } from "../../../club/posts.js";
import {
  type Copy,
  correctAnew,
  followLive,
  forgetCopy,
  loadCopy,
  markCopyShown,
  retryCopy,
} from "../../../club/tournaments/copies.js";
import { loadTournament, type Tournament } from "../../../club/tournaments/record.js";
import { FORMATS } from "../../../pairing/formats.js";
import { CHANNEL_REFUSALS, codeOf, isPermanent } from "../../delivery/channels.js";
import { noteRefusal } from "../../delivery/troubles.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import type { FeatureJob, JobServices } from "../job.js";
import { podiumView } from "./podium-view.js";
import { livePost } from "./replies.js";
import { droppedCopyView, tournamentView } from "./views.js";

/** Leaves most of a channel's rate limit to the boards. */
const ARENA_REDRAW_GAP = 5 * SECOND;
/** Each wait is twice the last, and together they come to about a day. */
const RETRIES = { first: 5 * SECOND, longest: HOUR, count: 32 };

/** Memory is enough: a restart costs one early edit. */
const arenasDrawnAt = new LimitedCollection<string, number>({ maxSize: 1000 });

/** The version that last failed to be shown. After a restart, a new version may inherit its longer waits. */
const failedVersions = new LimitedCollection<string, number>({ maxSize: 1000 });

/** Null once it is time to give up. */
function waitAfter(failures: number): number | null {
  return failures < RETRIES.count ? Math.min(RETRIES.first * 2 ** failures, RETRIES.longest) : null;
}

/** No click may come to show that a permission is back: the message may be missing, or its tournament over. */
async function planRetry(club: Club, post: Tournament, error: unknown): Promise<boolean> {
  const { id, version, state, messageId } = post;
  const code = codeOf(error);
  if (isPermanent(error) && (code === Codes.UnknownChannel || !CHANNEL_REFUSALS.includes(code))) return false;
  const failures = (failedVersions.get(id) ?? version) === version ? post.redrawFailures : 0;
  failedVersions.set(id, version);
  // Nobody can join without a message, so that is tried until the start.
  const wait = waitAfter(failures) ?? (state === "open" && messageId === null ? RETRIES.longest : null);
  if (wait === null) return false;
  await updatePost(club, "tournament", id, { redrawAt: club.now() + wait, redrawFailures: failures + 1 });
  return true;
}

const redrawTournamentJob: FeatureJob = {
  name: "redrawTournament",
  owner: "tournament",
  dueColumn: "redrawAt",
  leaseMs: 15 * SECOND,
  concurrency: 8,
  shares: { channel: 1, server: 2 },
  backOffMs: 2 * SECOND,
  async run({ club, renderOptions, publisher }, claim) {
    const restsUntil = (arenasDrawnAt.get(claim.id) ?? 0) + ARENA_REDRAW_GAP;
    const post = await loadTournament(club.db, claim.id);
    if (!post) return;
    const format = FORMATS[post.format];
    if (format.continuous && post.state === "running") {
      if (club.now() < restsUntil) return reschedule(club.db, claim, restsUntil);
      arenasDrawnAt.set(post.id, club.now());
    }
    // The lobby stops listing a tournament when late entry closes, though its state stays the same.
    if (post.state === "running" && !format.continuous && format.entryDeadline(post))
      await touchLobbies(club.db, post.serverId);
    const message = tournamentView(renderOptions.forAudience(post), post);
    // A void or a deletion is no reason to bring back the message of a tournament that is over.
    const replacement = post.state === "cancelled" || post.announced ? null : message;
    await publisher.redraw({
      ...livePost(post),
      onShown: undefined,
      message,
      replacement,
      planRetry: (error) => planRetry(club, post, error),
    });
    // Whether or not that worked. It comes second, as a replacement reopens an archived thread.
    await followLive(club, post);
  },
};

function viewOf(render: RenderOptions, { kind }: Copy, tournament: Tournament): Message {
  if (kind === "copy") return tournamentView(render, tournament);
  if (kind === "dropped") return droppedCopyView(render, tournament);
  return podiumView(render, tournament, { correction: kind === "correction" });
}

/** The podium is a new message: by now the live one is far above the last board, and edits notify nobody. */
async function showCopy(
  { club, renderOptions, channels }: JobServices,
  claim: Claim,
  copy: Copy,
  tournament: Tournament,
): Promise<void> {
  const { kind, channelId } = copy;
  const render = renderOptions.forAudience(tournament);
  const message = viewOf(render, copy, tournament);
  const shown = createHash("sha1").update(JSON.stringify(message)).digest("hex");
  let { messageId } = copy;
  if (messageId === null) {
    const first = kind === "podium" ? podiumView(render, tournament, { pinging: true }) : message;
    messageId = await channels.send(channelId, first, `${kind} ${tournament.id}`);
    // That has reopened an archived thread, where the live message could not be edited either.
    if (kind === "correction") await updatePost(club, "tournament", tournament.id, { redrawAt: club.now() });
    // After a failure, Discord may have answered with the message of an earlier try.
    if (copy.failures > 0 && tournament.games.some(({ stakes }) => stakes === "voided"))
      await channels.edit(channelId, messageId, message);
  } else if (shown !== copy.shown) await channels.edit(channelId, messageId, message);
  if (kind === "dropped") await forgetCopy(club, copy);
  else await markCopyShown(club, claim, tournament, { messageId, shown });
}

const redrawCopyJob: FeatureJob = {
  name: "redrawTournamentCopy",
  owner: "tournamentCopy",
  dueColumn: "dueAt",
  leaseMs: 30 * SECOND,
  concurrency: 8,
  shares: { channel: 4, server: 4 },
  backOffMs: 2 * SECOND,
  async run(services, claim) {
    const { club, log } = services;
    const copy = await loadCopy(club.db, claim.id);
    const tournament = copy && (await loadTournament(club.db, copy.tournamentId));
    if (!copy || !tournament) return;
    if (copy.id === tournament.messageId) return reschedule(club.db, claim, null);
    try {
      await showCopy(services, claim, copy, tournament);
    } catch (error) {
      const isGone = codeOf(error) === Codes.UnknownMessage || codeOf(error) === Codes.UnknownChannel;
      // A podium's row stays, so that it is not posted again.
      if (isGone) return copy.id === copy.messageId ? forgetCopy(club, copy) : retryCopy(club, copy, null);
      const isFrozen = codeOf(error) === Codes.InvalidActionOnArchivedThread;
      if (isFrozen && (await correctAnew(club, copy, tournament))) return;
      log.warn(
        { err: error, id: tournament.id, kind: copy.kind },
        "A tournament's message could not be shown",
      );
      if (copy.messageId === null) await noteRefusal(club, tournament, "board", error);
      const wait = waitAfter(copy.failures);
      await retryCopy(club, copy, wait === null ? null : club.now() + wait);
    }
  },
};

export const jobs = [redrawTournamentJob, redrawCopyJob];
