import {
  acceptChallenge,
  askRematch,
  cancelChallenge,
  createChallenge,
  declineChallenge,
} from "../../../club/challenges/challenges.js";
import type { Challenge } from "../../../club/challenges/record.js";
import { playComputer } from "../../../club/computer/computer.js";
import { currentGame } from "../../../club/games/play.js";
import { loadGame } from "../../../club/games/record.js";
import { FIRST_CHOICES } from "../../../club/games/start.js";
import { sameTermsAs } from "../../../club/games/terms.js";
import { type ClubResult, refuse } from "../../../club/refusal.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { type Answer, live, type Reply, say } from "../../interactions/reply.js";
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
    async ({ club, place, person, botId, repliesHidden, inBotDm }, given) => {
      const { opponent = null, first = "random", rated = true } = given;
      const termsRequest = readTermsRequest(given);
      if ("how" in termsRequest) return termsRequest;
      if (opponent?.id === botId)
        return newBoard(await playComputer(club, place, person, { first, termsRequest }));
      if (opponent?.isBot) return say("notice.other-bot");
      if (repliesHidden || inBotDm) return say(repliesHidden ? "notice.muted" : "notice.alone");
      const created = await createChallenge(club, place, {
        challenger: person,
        opponent,
        first,
        rated,
        termsRequest,
      });
      return created.ok ? posted("public", created.value) : created;
    },
  ),
};

function posted(how: "public" | "update", challenge: Challenge): Answer {
  return live(how, "challenge", challenge, (render) => challengeView(render, challenge));
}

/** Whatever was clicked, the message comes to show what has become of the challenge. */
async function answered({ club, person }: Context, outcome: ClubResult<Challenge>): Promise<Reply> {
  if (!outcome.ok) return outcome;
  const challenge = outcome.value;
  const game = challenge.state === "accepted" ? await loadGame(club.db, challenge.id) : null;
  if (!game) return posted("update", challenge);
  const takesPart = person.id === challenge.challengerId || person.id === challenge.opponentId;
  if (!takesPart) return { ...say("notice.challenge-taken"), elsewhere: [liveGame(game)] };
  return challenge.threaded
    ? { ...posted("update", challenge), elsewhere: [liveGame(game)] }
    : publicBoard("update", game);
}

export const handlers = {
  accept: async (context, id) => answered(context, await acceptChallenge(context.club, id, context.person)),
  decline: async (context, id) =>
    answered(context, await declineChallenge(context.club, id, context.person.id)),
  cancel: async (context, id) =>
    answered(context, await cancelChallenge(context.club, id, context.person.id)),

  rematch: async ({ club, place, person, repliesHidden, inBotDm }, gameId) => {
    const seen = await currentGame(club, { gameId, playerId: person.id });
    if (!seen.ok) return seen;
    const record = seen.value;
    if (record.endedAt === null) return privateBoard("private", record);
    if (record.level !== null) {
      const termsRequest = sameTermsAs(record);
      const first = record.firstId === person.id ? "opponent" : "me";
      return newBoard(
        await playComputer(club, place, person, {
          level: record.level,
          first,
          termsRequest,
          rematchOf: record.id,
        }),
      );
    }
    if (repliesHidden || inBotDm) return say(repliesHidden ? "notice.muted" : "notice.alone");
    const asked = await askRematch(club, place, record, person);
    if (!asked.ok) return asked;
    const challenge = asked.value;
    if (challenge.state === "open") return posted("public", challenge);
    const game = await loadGame(club.db, challenge.id);
    if (!game) return refuse("challenge-gone");
    return {
      ...say("notice.rematch-on", { link: linkTo(challenge) }),
      // If both asked at once, the challenge's message is still on its way, and the board waits for it.
      elsewhere: challenge.messageId ? [{ kind: "challenge", post: challenge }, liveGame(game)] : [],
    };
  },
} satisfies Partial<Handlers>;
