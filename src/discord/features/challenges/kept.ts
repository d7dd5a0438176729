import type { Challenge } from "../../../club/challenges/record.js";
import { loadChallenge } from "../../../club/challenges/record.js";
import type { Club } from "../../../club/club.js";
import { keepOwnBoard } from "../../../club/games/own-boards.js";
import type { GameRecord } from "../../../club/games/record.js";
import { loadGame } from "../../../club/games/record.js";
import type { KeptMessage } from "../../../club/messages/messages.js";
import { loadMessage } from "../../../club/messages/messages.js";
import type { JobServices, KeptView } from "../job.js";
import { seekMovedView } from "../seeks/views.js";
import { becomesBoard, liveOffer, pairedGame, viewOf } from "./replies.js";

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
  if (
    !messageId ||
    !tokenExpiresAt ||
    tokenExpiresAt <= club.now() ||
    (await loadMessage(club.db, messageId))
  )
    return;
  const viewerId = seek.challengerId;
  const { style, language, textMode } = await renderOptions.forPlayer(
    viewerId,
    seek.ownLocale ?? seek.locale,
    serverId,
  );
  await keepOwnBoard(club, {
    ...{
      gameId: game.id,
      version: -1,
      messageId,
      viewerId,
      token,
      tokenExpiresAt,
      serverId,
      shardKey,
      channelId,
    },
    options: { style, language, textMode, preview: null },
  });
}

export const keptMovedSeek: KeptView = async ({ club, renderOptions }, { id }) => {
  const seek = await loadChallenge(club.db, id);
  return (
    seek && {
      draw: () => seekMovedView(renderOptions.forAudience(liveOffer(seek).audience)),
      disposable: true,
      last: true,
    }
  );
};
