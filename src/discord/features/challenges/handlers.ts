import { acceptChallenge, cancelChallenge, declineChallenge } from "../../../club/challenges/challenges.js";
import { createChallenge } from "../../../club/challenges/create.js";
import { type Challenge, gameIdOf, loadChallenge } from "../../../club/challenges/record.js";
import { askRematch, rematchComputer } from "../../../club/challenges/rematch.js";
import { playComputer } from "../../../club/computer/computer.js";
import { upToDate } from "../../../club/games/play.js";
import { isAtHome, loadGame } from "../../../club/games/record.js";
import { MATCH_LENGTHS } from "../../../club/games/series.js";
import { FIRST_CHOICES } from "../../../club/games/start.js";
import type { ClubResult } from "../../../club/refusal.js";
import { pairAtOnce } from "../../../club/seeks/pairing.js";
import { loadTournament } from "../../../club/tournaments/record.js";
import type { Key } from "../../../i18n/translate.js";
import { command, type OptionValues } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import { refusalWithSteps, sayAndOffer } from "../../interactions/next-step.js";
import { inPlace, privately, type Reply, refused, replyTo } from "../../interactions/reply.js";
import type { View } from "../../ui/message.js";
import { linkTo } from "../../ui/text.js";
import { ownBoardButton } from "../games/notice-views.js";
import { liveGame, newBoard, privateBoard, publicBoard } from "../games/replies.js";
import type { PermittedHandlers } from "../permitted.js";
import {
  CLOCK_OPTION,
  HEAD_START_OPTIONS,
  POSITION_OPTION,
  PRESET_OPTION,
  RULES_OPTIONS,
  readTermsRequest,
} from "../terms/options.js";
import { weakerIn } from "../terms/start-text.js";
import { allTermsView, termsView } from "../terms/views.js";
import { liveOffer, offeredReply, refusedOrWarned, shownOffer } from "./replies.js";
import { challengeView, weakerName } from "./views.js";

const OPTIONS = {
  opponent: { type: "user" },
  ...PRESET_OPTION,
  ...CLOCK_OPTION,
  games: { type: "integer", choices: MATCH_LENGTHS },
  first: { type: "string", choices: FIRST_CHOICES },
  rated: { type: "boolean" },
  ...RULES_OPTIONS,
  ...POSITION_OPTION,
  ...HEAD_START_OPTIONS,
} as const;

async function challenge(context: Context, options: OptionValues<typeof OPTIONS>): Promise<Reply> {
  const { club, place, person, botId, locale } = context;
  const { opponent = null, first = "random", rated, games: matchLength } = options;
  const terms = readTermsRequest(options);
  if (!terms.ok) return terms.error;
  const termsRequest = terms.value;
  if (opponent?.id === botId) {
    if (matchLength) return sayAndOffer("notice.no-computer-match", "computer");
    return newBoard(context, await playComputer(club, place, person, { first, termsRequest, locale }));
  }
  if (opponent?.isBot) return sayAndOffer("notice.other-bot", "computer");
  const request = { challenger: person, opponent, first, rated, termsRequest, matchLength };
  return (
    noticeIfHidden(context) ??
    replyTo(await createChallenge(club, place, request), async (created) =>
      offeredReply(context, await pairAtOnce(club, created), false),
    )
  );
}

export const commands = {
  challenge: { ...command(OPTIONS, challenge), onMember: { name: "member.challenge", option: "opponent" } },
} as const;

/** Updates the clicked message to the challenge's current state, whichever of its buttons was pressed. */
async function clickedChallenge(context: Context, result: ClubResult<Challenge>): Promise<Reply> {
  if (!result.ok) return refused(result.error);
  const { club, person } = context;
  const offer = result.value;
  const takesPart = person.id === offer.challengerId || person.id === offer.opponentId;
  if (takesPart && offer.gameId !== null) return shownOffer(context, offer, true);
  const game = offer.state === "accepted" ? await loadGame(club.db, gameIdOf(offer)) : null;
  if (!game) return shownOffer(context, offer, true);
  if (!takesPart) return { ...sayAndOffer("notice.challenge-taken", "lobby"), redraw: [liveGame(game)] };
  if (!offer.threaded) return publicBoard("update", game);
  const view: View = (render) => challengeView(render, offer);
  return { kind: "live", mode: "update", view, live: liveOffer(offer), redraw: [liveGame(game)] };
}

/** A refusal if nobody else would see a challenge posted here, and otherwise null. */
function noticeIfHidden({ repliesHidden, inBotDm }: Context): Reply | null {
  if (repliesHidden) return sayAndOffer("notice.muted", "computer");
  return inBotDm ? sayAndOffer("notice.alone", "lobby", "computer") : null;
}

export const handlers = {
  accept: async (context, id) => {
    const result = await acceptChallenge(context.club, id, { person: context.person });
    return result.ok
      ? clickedChallenge(context, result)
      : refusedOrWarned(result.error, formatId("accept-sure", id));
  },
  "accept-sure": async (context, id) =>
    replyTo(await acceptChallenge(context.club, id, { person: context.person, warned: true }), (accepted) =>
      acceptedElsewhere(context, accepted, "notice.game-on"),
    ),
  decline: async (context, id) => clickedChallenge(context, await declineChallenge(context.club, id)),
  cancel: async (context, id) => clickedChallenge(context, await cancelChallenge(context.club, id)),

  rematch: async (context) => {
    const { club, place, person } = context;
    const current = await upToDate(club, context.game);
    if (!current.ok) return refused(current.error);
    const record = current.value;
    if (record.endedAt === null) return privateBoard(context, "private", record);
    if (record.level !== null)
      return newBoard(context, await rematchComputer(club, place, record, person, context.locale));
    return (
      (isAtHome(record, place) ? noticeIfHidden(context) : null) ??
      replyTo(await askRematch(club, place, record, person), (offer) =>
        offer.state === "open"
          ? shownOffer(context, offer, false)
          : acceptedElsewhere({ ...context, message: null }, offer, "notice.rematch-on"),
      )
    );
  },

  /** The Rules button, which is on games, challenges and tournaments alike. */
  terms: (context, id) => showTerms(context, id, termsView),
  "terms-page": async (context, id, page) => {
    const reply = await showTerms(context, id, page > 0 ? allTermsView : termsView);
    return reply.kind === "message" ? inPlace(context, reply.view) : reply;
  },
} satisfies Partial<PermittedHandlers>;

async function showTerms({ club: { db } }: Context, id: string, view: typeof termsView): Promise<Reply> {
  const record = await loadGame(db, id);
  if (record) return privately((render) => view(render, record, weakerIn(render, record)));
  const challenge = await loadChallenge(db, id);
  if (challenge) return privately((render) => view(render, challenge, weakerName(render, challenge)));
  const terms = await loadTournament(db, id);
  return terms ? privately((render) => view(render, terms)) : refused({ code: "no-such-game" });
}

/** Links to the game of a challenge that was accepted away from its own message. */
async function acceptedElsewhere(context: Context, offer: Challenge, key: Key): Promise<Reply> {
  const mine = offer.state === "accepted" && offer.opponentId === context.person.id;
  const game = mine ? await loadGame(context.club.db, gameIdOf(offer)) : null;
  if (!game) return inPlace(context, refusalWithSteps({ code: "challenge-gone" }));
  return {
    ...inPlace(context, (render) => ({
      content: render.t(key, { link: linkTo(offer) }),
      rows: [[ownBoardButton(render, game.id)]],
    })),
    // If both asked at once, the challenge's message may not be posted yet, and the board has to wait for it.
    redraw: offer.messageId ? [liveOffer(offer), liveGame(game)] : [],
  };
}
