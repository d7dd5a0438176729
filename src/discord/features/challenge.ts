import type { Challenge } from "../../club/challenge-record.js";
import {
  acceptChallenge,
  askRematch,
  cancelChallenge,
  createChallenge,
  declineChallenge,
} from "../../club/challenges.js";
import { playComputer } from "../../club/computer.js";
import { loadGame } from "../../club/game-record.js";
import { FIRST_CHOICES } from "../../club/game-start.js";
import { visit as visitGame } from "../../club/play.js";
import { type Outcome, refuse } from "../../club/refusal.js";
import { wishFor } from "../../club/terms.js";
import { type Answer, live, type Reply, say } from "../answer.js";
import { command, type Handlers } from "../command.js";
import { linkTo } from "../text.js";
import { challengeView } from "../views/challenge.js";
import type { Visit } from "../visit.js";
import { gameLive, newBoard, privateBoard, publicBoard } from "./board.js";
import { CLOCK_OPTION, PRESET_OPTION, RULES_OPTIONS, readWish } from "./terms.js";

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
    async ({ club, place, person, botId, muted, aloneWithBot }, given) => {
      const { opponent = null, first = "random", rated = true } = given;
      const wish = readWish(given);
      if ("how" in wish) return wish;
      if (opponent?.id === botId) return newBoard(await playComputer(club, place, person, { first, wish }));
      if (opponent?.isBot) return say("notice.other-bot");
      if (muted || aloneWithBot) return say(muted ? "notice.muted" : "notice.alone");
      const created = await createChallenge(club, place, {
        challenger: person,
        opponent,
        first,
        rated,
        wish,
      });
      return created.ok ? posted("public", created.value) : created;
    },
  ),
};

function posted(how: "public" | "update", challenge: Challenge): Answer {
  return live(how, "challenge", challenge, (look) => challengeView(look, challenge));
}

/** Whatever was clicked, the message comes to show what has become of the challenge. */
async function answered({ club, person }: Visit, outcome: Outcome<Challenge>): Promise<Reply> {
  if (!outcome.ok) return outcome;
  const challenge = outcome.value;
  const game = challenge.state === "accepted" ? await loadGame(club.db, challenge.id) : null;
  if (!game) return posted("update", challenge);
  const takesPart = person.id === challenge.challengerId || person.id === challenge.opponentId;
  if (!takesPart) return { ...say("notice.challenge-taken"), elsewhere: [gameLive(game)] };
  return challenge.threaded
    ? { ...posted("update", challenge), elsewhere: [gameLive(game)] }
    : publicBoard("update", game);
}

export const handlers = {
  accept: async (visit, id) => answered(visit, await acceptChallenge(visit.club, id, visit.person)),
  decline: async (visit, id) => answered(visit, await declineChallenge(visit.club, id, visit.person.id)),
  cancel: async (visit, id) => answered(visit, await cancelChallenge(visit.club, id, visit.person.id)),

  rematch: async ({ club, place, person, muted, aloneWithBot }, gameId) => {
    const seen = await visitGame(club, { gameId, playerId: person.id });
    if (!seen.ok) return seen;
    const record = seen.value;
    if (record.endedAt === null) return privateBoard("private", record);
    if (record.level !== null) {
      const wish = wishFor(record);
      const first = record.firstId === person.id ? "opponent" : "me";
      return newBoard(
        await playComputer(club, place, person, { level: record.level, first, wish, rematchOf: record.id }),
      );
    }
    if (muted || aloneWithBot) return say(muted ? "notice.muted" : "notice.alone");
    const asked = await askRematch(club, place, record, person);
    if (!asked.ok) return asked;
    const challenge = asked.value;
    if (challenge.state === "open") return posted("public", challenge);
    const game = await loadGame(club.db, challenge.id);
    if (!game) return refuse("challenge-gone");
    return {
      ...say("notice.rematch-on", { link: linkTo(challenge) }),
      // If both asked at once, the challenge's message is still on its way, and the board waits for it.
      elsewhere: challenge.messageId ? [{ kind: "challenge", post: challenge }, gameLive(game)] : [],
    };
  },
} satisfies Partial<Handlers>;
