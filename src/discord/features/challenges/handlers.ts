import {
  acceptChallenge,
  cancelChallenge,
  createChallenge,
  declineChallenge,
} from "../../../club/challenges/challenges.js";
import type { Challenge } from "../../../club/challenges/record.js";
import { askRematch, rematchComputer } from "../../../club/challenges/rematch.js";
import { playComputer } from "../../../club/computer/computer.js";
import { currentGame } from "../../../club/games/play.js";
import { isAtHome, loadGame } from "../../../club/games/record.js";
import { FIRST_CHOICES } from "../../../club/games/start.js";
import type { ClubResult } from "../../../club/refusal.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import type { LiveReply } from "../../interactions/reply.js";
import { type Reply, refused, replyTo, say } from "../../interactions/reply.js";
import { linkTo } from "../../ui/text.js";
import { liveGame, newBoard, privateBoard, publicBoard } from "../games/replies.js";
import { CLOCK_OPTION, PRESET_OPTION, RULES_OPTIONS, readTermsRequest } from "../terms/options.js";
import { challengeView } from "./views.js";

export const commands = {
  challenge: command(
    {
      opponent: { type: "user" },
      ...PRESET_OPTION,
      ...CLOCK_OPTION,
      first: { type: "string", choices: FIRST_CHOICES },
      rated: { type: "boolean" },
      ...RULES_OPTIONS,
    },
    async (context, options) => {
      const { club, place, person, botId, locale } = context;
      const { opponent = null, first = "random", rated = true } = options;
      const terms = readTermsRequest(options);
      if (!terms.ok) return terms.error;
      const termsRequest = terms.value;
      if (opponent?.id === botId)
        return newBoard(await playComputer(club, place, person, { first, termsRequest, locale }));
      if (opponent?.isBot) return say("notice.other-bot");
      const request = { challenger: person, opponent, first, rated, termsRequest };
      return (
        noticeIfHidden(context) ??
        replyTo(await createChallenge(club, place, request), (challenge) =>
          liveChallenge("public", challenge),
        )
      );
    },
  ),
};

function liveChallenge(mode: LiveReply["mode"], post: Challenge): LiveReply {
  return {
    kind: "live",
    mode,
    live: { kind: "challenge", post },
    view: (render) => challengeView(render, post),
  };
}

/** Updates the clicked message to the challenge's current state, whichever button it was. */
async function clickedChallenge({ club, person }: Context, result: ClubResult<Challenge>): Promise<Reply> {
  if (!result.ok) return refused(result.error);
  const challenge = result.value;
  const game = challenge.state === "accepted" ? await loadGame(club.db, challenge.id) : null;
  if (!game) return liveChallenge("update", challenge);
  const takesPart = person.id === challenge.challengerId || person.id === challenge.opponentId;
  if (!takesPart) return { ...say("notice.challenge-taken"), redraw: [liveGame(game)] };
  return challenge.threaded
    ? { ...liveChallenge("update", challenge), redraw: [liveGame(game)] }
    : publicBoard("update", game);
}

/** A notice if nobody else would see a challenge posted here, and otherwise null. */
function noticeIfHidden({ repliesHidden, inBotDm }: Context): Reply | null {
  if (repliesHidden) return say("notice.muted");
  return inBotDm ? say("notice.alone") : null;
}

export const handlers = {
  accept: async (context, id) =>
    clickedChallenge(context, await acceptChallenge(context.club, id, context.person)),
  decline: async (context, id) =>
    clickedChallenge(context, await declineChallenge(context.club, id, context.person.id)),
  cancel: async (context, id) =>
    clickedChallenge(context, await cancelChallenge(context.club, id, context.person.id)),

  rematch: async (context, gameId) => {
    const { club, place, person } = context;
    const current = await currentGame(club, { gameId, playerId: person.id });
    if (!current.ok) return refused(current.error);
    const record = current.value;
    if (record.endedAt === null) return privateBoard(context, "private", record);
    if (record.level !== null)
      return newBoard(await rematchComputer(club, place, record, person, context.locale));
    return (
      (isAtHome(record, place) ? noticeIfHidden(context) : null) ??
      replyTo(await askRematch(club, place, record, person), (challenge) => rematchReply(context, challenge))
    );
  },
} satisfies Partial<Handlers>;

/** The new challenge, or a link to the game if the opponent had asked first. */
async function rematchReply({ club }: Context, challenge: Challenge): Promise<Reply> {
  if (challenge.state === "open") return liveChallenge("public", challenge);
  const game = await loadGame(club.db, challenge.id);
  if (!game) return refused({ code: "challenge-gone" });
  return {
    ...say("notice.rematch-on", { link: linkTo(challenge) }),
    // If both asked at once, the challenge's message may not be posted yet, and the board has to wait for it.
    redraw: challenge.messageId ? [{ kind: "challenge", post: challenge }, liveGame(game)] : [],
  };
}
