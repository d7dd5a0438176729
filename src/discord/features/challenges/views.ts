import type { Challenge } from "../../../club/challenges/record.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp } from "../../ui/text.js";
import { termsLine } from "../terms/views.js";

export function challengeView(render: RenderOptions, challenge: Challenge): Message {
  const { t } = render;
  const { id, state, opponentId, first, rated, rematchOf, dueAt } = challenge;
  const challenger = {
    playerId: challenge.challengerId,
    name: challenge.challengerName,
    username: challenge.challengerUsername,
  };
  const opponent = {
    playerId: opponentId,
    name: challenge.opponentName,
    username: challenge.opponentUsername,
  };
  const names = {
    challenger: nameAmong(render, challenger, [opponent]),
    opponent: nameAmong(render, opponent, [challenger]),
  };
  const terms = joinWithDots(t(rated ? "stakes.rated" : "stakes.casual"), termsLine(render, challenge));
  if (state !== "open") {
    const rows = state === "accepted" ? [[button(formatId("show", id), t("button.show-here"))]] : [];
    return { content: lines(t(`challenge.${state}`, names), small(terms)), rows };
  }

  const headline = opponentId
    ? t(rematchOf ? "challenge.rematch" : "challenge.direct", { ...names, opponent: `<@${opponentId}>` })
    : t("challenge.open", names);
  const starter = first === "me" ? names.challenger : opponentId && names.opponent;
  const opening =
    first === "random"
      ? t("challenge.first-random")
      : starter
        ? t("challenge.first", { name: starter })
        : t("challenge.first-taker");
  return {
    content: lines(
      `⚔️ ${headline}`,
      terms,
      small(joinWithDots(opening, t("challenge.expires", { time: timestamp(dueAt) }))),
    ),
    rows: [
      [
        button(formatId("accept", id), t("button.accept"), { style: "good" }),
        opponentId !== null && button(formatId("decline", id), t("button.decline")),
        button(formatId("cancel", id), t("button.cancel")),
        button(formatId("terms", id), t("button.rules")),
      ],
    ],
    pings: opponentId ? [opponentId] : [],
  };
}
