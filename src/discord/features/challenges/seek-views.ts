import type { Challenge } from "../../../club/challenges/record.js";
import { isSlow, SPEEDS, type Speed, speedOf } from "../../../club/games/clock.js";
import { ANYWHERE_TERMS } from "../../../club/seeks/anywhere.js";
import type { Key } from "../../../i18n/translate.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp } from "../../ui/text.js";
import { termsLine } from "../terms/views.js";
import { capNote, offerTerms } from "./views.js";

function pastimes({ t }: RenderOptions): Row {
  return [
    button(formatId("practice"), t("button.seek-practice")),
    button(formatId("puzzle-aside"), t("button.seek-puzzle")),
  ];
}

function closedSeekView(
  render: RenderOptions,
  seek: Challenge,
  key: "cancelled" | "withdrawn" | "expired" | "barred" | "disallowed",
): Message {
  const { t } = render;
  const speed = speedOf(seek);
  const again = formatId(seek.anywhereRating === null ? "seek" : "seek-anywhere", speed ?? "");
  const label = t(seek.anywhereRating === null ? "button.seek-again" : "button.seek-anywhere");
  return {
    content: lines(t(`seek.${key}`), small(offerTerms(render, seek))),
    rows:
      key === "cancelled" || key === "expired"
        ? [[button(again, label, { style: "main" })], pastimes(render)]
        : [],
  };
}

function waitKey({ challengerAlerts, canPost }: Challenge): Key {
  if (challengerAlerts === "none") return "seek.wait-silent";
  return canPost || challengerAlerts === "dm" ? "seek.wait" : "seek.wait-direct";
}

/** A seek that has found no game, for its author alone. */
export function seekView(
  render: RenderOptions,
  seek: Challenge,
  { mayWiden }: { mayWiden: boolean },
): Message {
  const { t } = render;
  const { id, state, anywhereRating, pairingKey, dueAt } = seek;
  const shown = pairingKey === null ? { ...seek, ...ANYWHERE_TERMS } : seek;
  if (state !== "open")
    return closedSeekView(render, shown, state === "accepted" || state === "declined" ? "cancelled" : state);
  const widened = anywhereRating !== null;
  return {
    content: lines(
      `### ${widened ? `🌍 ${t("seek.looking-anywhere")}` : `🔎 ${t("seek.looking")}`}`,
      offerTerms(render, shown),
      t(waitKey(seek)),
      small(joinWithDots(t("seek.lapses", { time: timestamp(dueAt) }), isSlow(seek) && t("seek.stale"))),
      capNote(render, shown),
      (widened || mayWiden) &&
        small(`🌍 ${t("anywhere.terms")}${shown.rated ? "" : ` ${t("start.rated-anywhere")}`}`),
    ),
    rows: [
      [
        !widened && mayWiden && button(formatId("widen", id), t("button.seek-anywhere"), { style: "main" }),
        button(formatId("cancel", id), t("button.cancel")),
      ],
      pastimes(render),
    ],
  };
}

export function seekRenewedView({ t }: RenderOptions, { id, challengerId }: Challenge): Message {
  return {
    content: `🔎 ${t("seek.renewed", { player: `<@${challengerId}>` })}`,
    rows: [[button(formatId("stop-seek", id), t("button.stop-seek"))]],
    pings: [challengerId],
  };
}

export function seekMovedView({ t }: RenderOptions): Message {
  return { content: small(t("seek.moved")) };
}

/** For somebody who seeks where nobody else could take it. */
export function onlyAnywhereView(render: RenderOptions, speed: Speed): Message {
  const { t } = render;
  const terms = { ...SPEEDS[speed], ...ANYWHERE_TERMS };
  return {
    content: lines(t("seek.alone"), `🌍 ${t("anywhere.terms")}`, small(termsLine(render, terms))),
    rows: [[button(formatId("seek-anywhere", speed), t("button.seek-anywhere"), { style: "main" })]],
  };
}
