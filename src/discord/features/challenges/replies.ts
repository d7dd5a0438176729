import { passMessageToGame } from "../../../club/challenges/challenges.js";
import { type Challenge, gameIdOf } from "../../../club/challenges/record.js";
import type { Club } from "../../../club/club.js";
import { type GameRecord, loadGame, originOf } from "../../../club/games/record.js";
import { PAIR_CAP } from "../../../club/games/stakes.js";
import type { Refusal } from "../../../club/refusal.js";
import type { Offered } from "../../../club/seeks/pairing.js";
import { hasOthersToReach } from "../../../club/seeks/reach.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { subjectOf } from "../../../club/subjects.js";
import { succeed } from "../../../kalah/result.js";
import { isAvalanche } from "../../../kalah/rules.js";
import type { LiveMessage } from "../../delivery/redraw.js";
import type { Context } from "../../interactions/context.js";
import { confirmation, type Reply, type ReplyMode, refused } from "../../interactions/reply.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { newBoard, privateBoard } from "../games/replies.js";
import { seekView } from "./seek-views.js";
import { challengeView, pairedView } from "./views.js";

// The ways in which a reply or a redraw can show a challenge or a seek.

export function liveOffer(challenge: Challenge): LiveMessage {
  const { id, seek, messageId, messageVersion, language, locale, ownLocale } = challenge;
  const live = { subject: subjectOf("challenge", id), messageId, messageVersion };
  // A seek's message is private, and so is in its author's language.
  if (seek)
    return {
      ...live,
      audience: { language, locale: ownLocale ?? locale },
      isPrivate: true,
      former: "moved-seek",
    };
  return { ...live, audience: challenge, onMoved: passMessageToGame };
}

/** The game into which the bot has paired this offer, if there is one. */
export async function pairedGame({ db }: Club, { gameId }: Challenge): Promise<GameRecord | null> {
  return gameId === null ? null : loadGame(db, gameId);
}

/** Whether a seek's message becomes its author's own board, because no shared board is in their channel. */
export function becomesBoard({ seek, challengerId, canPost }: Challenge, game: GameRecord): boolean {
  return seek && (!game.shared || originOf(game, challengerId) !== null || !canPost);
}

/** Resolves to the view that suits the offer's kind and state. */
export async function viewOf(
  { db }: Club,
  challenge: Challenge,
  game: GameRecord | null,
): Promise<(render: RenderOptions) => Message> {
  if (game) return (render) => pairedView(render, challenge, game);
  if (!challenge.seek) return (render) => challengeView(render, challenge);
  const { serverId, challengerId, state, anywhereRating } = challenge;
  const settings = await settingsOf(db, serverId);
  // Anywhere has only the usual rules, so it is no use to somebody who has asked for avalanche.
  const avalanche = isAvalanche(challenge.rules) && !isAvalanche(settings.rules);
  const couldWiden = state === "open" && anywhereRating === null && settings.anywhere && !avalanche;
  const mayWiden = couldWiden && (await hasOthersToReach(db, serverId, challengerId));
  return (render) => seekView(render, challenge, { mayWiden, avalanche });
}

/** Shows a challenge or a seek as it stands, in a new message or in the clicked one. */
export async function shownOffer(context: Context, challenge: Challenge, clicked: boolean): Promise<Reply> {
  const game = await pairedGame(context.club, challenge);
  if (game && becomesBoard(challenge, game))
    return privateBoard(context, clicked ? "update" : "private", game);
  const mode: ReplyMode = clicked ? "update" : challenge.seek ? "private" : "public";
  return {
    kind: "live",
    mode,
    live: liveOffer(challenge),
    view: await viewOf(context.club, challenge, game),
  };
}

/** The first board of a game that this person has just been paired into, with the offers that lead to it. */
export async function firstBoard(
  context: Context,
  offers: readonly [Challenge, ...Challenge[]],
): Promise<Reply> {
  const game = await loadGame(context.club.db, gameIdOf(offers[0]));
  return game ? newBoard(context, succeed(game), offers.map(liveOffer)) : refused({ code: "no-such-game" });
}

/** The answer to a new or widened offer. */
export function offeredReply(context: Context, { own, other }: Offered, clicked: boolean): Promise<Reply> {
  // An offer names its opponent only if the game is within one server, and then the game has a shared board.
  return other && own.opponentId !== null
    ? firstBoard(context, [own, other])
    : shownOffer(context, own, clicked);
}

/** The limit on rated games between two people does not forbid a game, so it becomes a question. Other refusals stand. */
export function refusedOrWarned(refusal: Refusal, sureId: string): Reply {
  const { code, limit = 0 } = refusal;
  if (code !== "pair-cap" && code !== "pair-cap-match") return refused(refusal);
  return confirmation(`refusal.${code}`, "button.play-anyway", sureId, { limit, cap: PAIR_CAP });
}
