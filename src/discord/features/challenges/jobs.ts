import { keepBoard, loadBoard } from "../../../club/boards/boards.js";
import { expireChallenge } from "../../../club/challenges/challenges.js";
import { type Challenge, loadChallenge } from "../../../club/challenges/record.js";
import { type Club, SECOND } from "../../../club/club.js";
import { type GameRecord, loadGame } from "../../../club/games/record.js";
import { markRedrawDue } from "../../../club/posts.js";
import type { FeatureJob, JobServices } from "../job.js";
import { becomesBoard, livePostOf, pairedGame, viewOf } from "./replies.js";

const expireChallengeJob: FeatureJob = {
  name: "expireChallenge",
  owner: "challenge",
  dueColumn: "dueAt",
  leaseMs: null,
  concurrency: 4,
  backOffMs: 10 * SECOND,
  async run({ club }, { id }) {
    await expireChallenge(club, id);
    await markRedrawDue(club, "challenge", id);
  },
};

const redrawChallengeJob: FeatureJob = {
  name: "redrawChallenge",
  owner: "challenge",
  dueColumn: "redrawAt",
  leaseMs: 15 * SECOND,
  // Every paired seek takes a run, and whoever waited has no board until theirs.
  concurrency: 32,
  shares: { channel: 2, server: 4 },
  backOffMs: 2 * SECOND,
  async run(services, { id }) {
    const { club, renderOptions, publisher } = services;
    const challenge = await loadChallenge(club.db, id);
    if (!challenge) return;
    const live = livePostOf(challenge);
    const game = await pairedGame(club, challenge);
    const isBoard = game ? becomesBoard(challenge, game) : await hasBecomeSharedBoard(club, challenge);
    if (game && isBoard) await openOwnBoard(services, challenge, game);
    const view = isBoard ? null : await viewOf(club, challenge, game);
    const message = view?.(renderOptions.forAudience(live.post)) ?? null;
    await publisher.redraw({ ...live, message, replacement: challenge.state === "open" ? message : null });
  },
};

/** An accepted challenge's message becomes the board, unless the board goes into a thread under it. */
async function hasBecomeSharedBoard(
  club: Club,
  { id, state, threaded, messageId }: Challenge,
): Promise<boolean> {
  if (state !== "accepted") return false;
  const game = threaded ? await loadGame(club.db, id) : null;
  return !(game?.needsThread || game?.channelId === messageId);
}

/** Hands a seek's message over to the job that keeps own boards current. */
async function openOwnBoard(
  { club, renderOptions }: JobServices,
  seek: Challenge,
  game: GameRecord,
): Promise<void> {
  const {
    messageId: id,
    token,
    tokenExpiresAt: liveUntil,
    challengerId: viewerId,
    serverId,
    channelId,
  } = seek;
  if (!id || !liveUntil || liveUntil <= club.now() || (await loadBoard(club.db, id))) return;
  const { style, language, textMode } = await renderOptions.forPlayer(
    viewerId,
    seek.ownLocale ?? seek.locale,
    serverId,
  );
  await keepBoard(club, {
    ...{ id, token, liveUntil, viewerId, serverId, channelId, shardKey: seek.shardKey },
    ...{ gameId: game.id, version: -1, preview: null, style, language, textMode },
  });
}

export const jobs = [expireChallengeJob, redrawChallengeJob];
