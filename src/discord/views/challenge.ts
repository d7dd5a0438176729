import type { Challenge } from "../../club/challenge-record.js";
import { formatId } from "../ids.js";
import { button, type Look, type Message } from "../message.js";
import { dotted, lines, small, timestamp } from "../text.js";
import { named } from "./names.js";
import { termsLine } from "./terms.js";

export function challengeView(look: Look, challenge: Challenge): Message {
  const { t } = look;
  const { id, state, opponentId, first, rated, rematchOf, dueAt } = challenge;
  const names = {
    challenger: named(look, challenge.challengerName),
    opponent: named(look, challenge.opponentName),
  };
  const terms = dotted(t(rated ? "stakes.rated" : "stakes.casual"), termsLine(look, challenge));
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
      small(dotted(opening, t("challenge.expires", { time: timestamp(dueAt) }))),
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
