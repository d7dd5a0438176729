import { cancelChallenge } from "../../../club/challenges/challenges.js";
import { type Challenge, isOpen } from "../../../club/challenges/record.js";
import { SPEED_NAMES } from "../../../club/games/clock.js";
import { opponentSide } from "../../../club/games/record.js";
import { chosenPosition } from "../../../club/games/terms.js";
import { setStrangerBlocked, widenSeek } from "../../../club/seeks/anywhere.js";
import { pairAtOnce, takeChallenge } from "../../../club/seeks/pairing.js";
import { hasOthersToReach } from "../../../club/seeks/reach.js";
import { createSeek } from "../../../club/seeks/seeks.js";
import { settingsOf } from "../../../club/servers/servers.js";
import type { Context } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import { sayAndOffer } from "../../interactions/next-step.js";
import { privately, type Reply, refused, replyTo, say } from "../../interactions/reply.js";
import { playerName } from "../../ui/names.js";
import { linkTo } from "../../ui/text.js";
import { firstBoard, offeredReply, pairedGame, refusedOrWarned, shownOffer } from "../challenges/replies.js";
import { onlyAnywhereView } from "../challenges/seek-views.js";
import { offeredPositionView } from "../challenges/views.js";
import { privateBoard } from "../games/replies.js";
import type { PermittedHandlers } from "../permitted.js";
import { strangerBlockView } from "./views.js";

async function seek(context: Context, name: string, kind: "here" | "anywhere" | "avalanche"): Promise<Reply> {
  const { club, place, person, locale, inBotDm, repliesHidden } = context;
  const speed = SPEED_NAMES.find((each) => each === name);
  if (!speed) return say("notice.old-button");
  const alone = inBotDm || repliesHidden;
  const [anywhere, avalanche] = [kind === "anywhere", kind === "avalanche"];
  const nobody = sayAndOffer("seek.nobody", "computer", "puzzle");
  if (alone && avalanche) return nobody;
  if ((alone || anywhere) && !(await settingsOf(club.db, place.serverId)).anywhere)
    return refused({ code: "anywhere-off" });
  if (alone && !anywhere)
    return (await hasOthersToReach(club.db, place.serverId, person.id))
      ? privately((render) => onlyAnywhereView(render, speed))
      : nobody;
  const created = await createSeek(club, place, { person, speed, locale, alone, avalanche });
  const sought = anywhere && created.ok ? await widenSeek(club, place, created.value.id) : created;
  return replyTo(sought, async (own) => offeredReply(context, await pairAtOnce(club, own), false));
}

async function take(context: Context, before: Challenge, { warned }: { warned: boolean }): Promise<Reply> {
  const { club, place, person, repliesHidden } = context;
  if (repliesHidden) return sayAndOffer("notice.muted", "computer");
  const { id } = before;
  // A seek's private message is easily lost, so taking one's own seek in the lobby shows it again.
  if (before.seek && before.challengerId === person.id) return shownOffer(context, before, false);
  if (before.challengerId === person.id) return say("notice.own-challenge", { link: linkTo(before) });
  const onOffer = before.opponentId === null && isOpen(before, club.now());
  if (onOffer && !warned && chosenPosition(before))
    return privately((render) => offeredPositionView(render, before));
  const result = await takeChallenge(club, place, id, { person, warned });
  if (!result.ok) return refusedOrWarned(result.error, formatId("take-sure", id));
  const { challenge, started } = result.value;
  if (started) return firstBoard(context, [challenge]);
  // A second tap finds the game that the first one started.
  const game = challenge.opponentId === person.id ? await pairedGame(club, challenge) : null;
  return game ? privateBoard(context, "private", game) : refused({ code: "challenge-gone" });
}

export const handlers = {
  seek: (context, speed) => seek(context, speed, "here"),
  "seek-anywhere": (context, speed) => seek(context, speed, "anywhere"),
  "avalanche-seek": (context, speed) => seek(context, speed, "avalanche"),
  widen: async (context, id) =>
    replyTo(await widenSeek(context.club, context.place, id), async (own) =>
      offeredReply(context, await pairAtOnce(context.club, own), true),
    ),
  "stop-seek": async (context, id) =>
    replyTo(await cancelChallenge(context.club, id), ({ state }) =>
      sayAndOffer(state === "cancelled" ? "seek.cancelled" : "refusal.challenge-gone", "lobby"),
    ),
  take: (context) => take(context, context.offer, { warned: false }),
  "take-sure": (context) => take(context, context.offer, { warned: true }),

  "block-stranger": async ({ club, person, game }, gameId, on) =>
    replyTo(await setStrangerBlocked(club, person, game, { blocked: on > 0 }), (record) =>
      privately((render) => {
        const name = playerName(render, record, opponentSide(record, person.id));
        return strangerBlockView(render, gameId, name, on > 0);
      }),
    ),
} satisfies Partial<PermittedHandlers>;
