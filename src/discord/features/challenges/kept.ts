import { type Challenge, loadChallenge } from "../../../club/challenges/record.js";
import { type Club, SECOND } from "../../../club/club.js";
import { keepOwnBoard } from "../../../club/games/own-boards.js";
import { type GameRecord, loadGame } from "../../../club/games/record.js";
import { type KeptMessage, loadMessage, usableToken } from "../../../club/messages/messages.js";
import { lookForBoardAt } from "../games/board-link.js";
import type { JobServices, KeptView } from "../job.js";
import { becomesBoard, liveOffer, pairedGame, viewOf } from "./replies.js";

const DELETE_AGAIN_AFTER = 5 * SECOND;

export const keptChallenge: KeptView = async (services, { id, kept }) => {
  const { club, renderOptions } = services;
  const challenge = await loadChallenge(club.db, id);
  if (!challenge) return null;
  const game = await pairedGame(club, challenge);
  const isBoard = game ? becomesBoard(challenge, game) : await hasBecomeSharedBoard(club, challenge);
  if (game && isBoard) await openOwnBoard(services, challenge, kept, game);
  if (isBoard) return { draw: null };
  const { audience, onMoved } = liveOffer(challenge);
  const view = await viewOf(club, challenge, game);
  return {
    draw: () => view(renderOptions.forAudience(audience)),
    posts: challenge.state === "open",
    trouble: "board",
    againAt: game && (await lookForBoardAt(club, game, kept)),
    onMoved,
  };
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

/** Turns a seek's message into its author's own board. */
async function openOwnBoard(
  { club, renderOptions }: JobServices,
  seek: Challenge,
  kept: KeptMessage,
  game: GameRecord,
): Promise<void> {
  const { messageId, token, tokenExpiresAt, serverId, shardKey, channelId } = kept;
  if (!messageId || !tokenExpiresAt || tokenExpiresAt <= club.now()) return;
  if (await loadMessage(club.db, messageId)) return;
  const { challengerId: viewerId, ownLocale, locale } = seek;
  const { style, language, textMode } = await renderOptions.forPlayer(
    viewerId,
    ownLocale ?? locale,
    serverId,
  );
  const message = { messageId, token, tokenExpiresAt, serverId, shardKey, channelId };
  const options = { style, language, textMode, preview: null };
  await keepOwnBoard(club, { ...message, gameId: game.id, version: -1, viewerId, options });
}

/** A seek has one message. The older one is deleted, since a second tap may mean that its reader has lost it. */
export const keptMovedSeek: KeptView = async ({ club, log, tokens }, { kept }) => {
  const token = usableToken(kept, club.now());
  try {
    if (token) await tokens.remove(token);
    return null;
  } catch (error) {
    log.warn({ err: error, subject: kept.subject }, "A seek's older message could not be deleted");
    return { draw: null, againAt: club.now() + DELETE_AGAIN_AFTER };
  }
};
