import { type Challenge, gameIdOf, isOpen, loadChallenge } from "../../../club/challenges/record.js";
import { isNewTo, loadGame, originOf } from "../../../club/games/record.js";
import { isOnItsWay, loadMessage, usableToken } from "../../../club/messages/messages.js";
import { subjectOf } from "../../../club/subjects.js";
import { SECOND } from "../../../pairing/clock.js";
import type { Topic } from "../../delivery/topic.js";
import { leadingTo } from "../games/topic.js";
import type { JobServices, TopicOf } from "../job.js";
import { liveOffer } from "./replies.js";
import { seekRenewedView } from "./seek-views.js";

function renewedTopic({ club, renderOptions }: JobServices, seek: Challenge): Topic {
  return {
    stillTrue: () => isOpen(seek, club.now()),
    route: () => ({ channels: seek.canPost ? [seek] : [] }),
    view: () => seekRenewedView(renderOptions.forAudience(liveOffer(seek).audience), seek),
  };
}

/** Tells a seeker that their game has begun or their seek is back, or a player in another channel that a rematch is on offer. */
export const offerTopic: TopicOf = async (services, id, notice) => {
  const { db, now } = services.club;
  const offer = await loadChallenge(db, id);
  if (offer && notice.kind === "renewed") return renewedTopic(services, offer);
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
