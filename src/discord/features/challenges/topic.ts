import { gameIdOf, loadChallenge } from "../../../club/challenges/record.js";
import { isNewTo, loadGame, originOf } from "../../../club/games/record.js";
import { isOnItsWay, loadMessage, usableToken } from "../../../club/messages/messages.js";
import { subjectOf } from "../../../club/subjects.js";
import { SECOND } from "../../../pairing/clock.js";
import { leadingTo } from "../games/topic.js";
import type { TopicOf } from "../job.js";

/** Tells whoever was waiting that their game has begun, or a player in another channel that a rematch is on offer. */
export const offerTopic: TopicOf = async (services, id, notice) => {
  const { db, now } = services.club;
  const offer = await loadChallenge(db, id);
  const game = offer && (await loadGame(db, offer.rematchOf ?? gameIdOf(offer)));
  if (!offer || !game) return null;
  if (notice.kind === "rematch")
    return { ...leadingTo(services, game, notice), stillTrue: () => offer.state === "open" };

  const [asked, board] = [
    await loadMessage(db, notice.subject),
    await loadMessage(db, subjectOf("game", game.id)),
  ];
  const token = asked && usableToken(asked, now());
  // The game itself tells of a board that the bot posted unprompted in this channel.
  const isTold =
    offer.gameId !== null &&
    game.messageId !== null &&
    board?.token === null &&
    !originOf(game, notice.playerId);
  return {
    ...leadingTo(services, game, notice, { token }),
    stillTrue: () => game.endedAt === null && isNewTo(game, notice.playerId) && !isTold,
    ...(game.shared && game.messageId === null && isOnItsWay(board) && { holdUntil: now() + SECOND / 4 }),
  };
};
