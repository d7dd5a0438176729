import type { Challenge } from "../../../club/challenges/record.js";
import { isSlow, SPEEDS, type Speed, speedOf } from "../../../club/games/clock.js";
import { ANYWHERE_TERMS } from "../../../club/seeks/anywhere.js";
import type { Key } from "../../../i18n/translate.js";
import { isAvalanche, nonDefaultKeys } from "../../../kalah/rules.js";
import { formatId } from "../../interactions/custom-id.js";
import { type Step, stepButtons } from "../../interactions/next-step.js";
import { button, type Message, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp } from "../../ui/text.js";
import { termsLine } from "../terms/views.js";

/** What a seek's message needs to know about its place. */
export interface SeekPlace {
  readonly mayWiden: boolean;
  /** Whether the seek is for avalanche although the place plays something else. */
  readonly avalanche: boolean;
}

const PASTIMES: readonly Step[] = ["computer", "puzzle"];

/** Somebody who is looking for avalanche wants that against the computer too. */
function stepsFor(render: RenderOptions, seek: Challenge, steps: readonly Step[]): Row {
  return stepButtons(
    render,
    steps.map((step) => (step === "computer" && isAvalanche(seek.rules) ? "avalanche" : step)),
  );
}

const AFTER_ENDING = {
  cancelled: PASTIMES,
  expired: PASTIMES,
  withdrawn: ["games"],
  barred: PASTIMES,
  disallowed: ["lobby"],
} as const satisfies Record<string, readonly Step[]>;

function closedSeekView(
  render: RenderOptions,
  seek: Challenge,
  ending: keyof typeof AFTER_ENDING,
  { avalanche }: SeekPlace,
): Message {
  const { t } = render;
  const widened = seek.anywhereRating !== null;
  const action = widened ? "seek-anywhere" : avalanche ? "avalanche-seek" : "seek";
  const label = t(widened ? "button.seek-anywhere" : "button.seek-again");
  const again = button(formatId(action, speedOf(seek) ?? ""), label, { style: "main" });
  return {
    content: t(`seek.${ending}`),
    rows: [
      [(ending === "cancelled" || ending === "expired") && again],
      stepsFor(render, seek, AFTER_ENDING[ending]),
    ],
  };
}

function waitKey(seek: Challenge): Key {
  const { challengerAlerts, canPost } = seek;
  if (challengerAlerts === "none") return "seek.wait-silent";
  // Where the bot cannot post, it pings by the tap's token, which outlasts only a fast seek.
  return canPost || challengerAlerts === "dm" || !isSlow(seek) ? "seek.wait" : "seek.wait-direct";
}

/** What somebody must know before they look anywhere. */
function anywhereNote({ t }: RenderOptions, { rules }: Pick<Challenge, "rules">): string {
  const differs = nonDefaultKeys(rules).length > 0;
  return small(`🌍 ${t(differs ? "anywhere.usual" : "anywhere.terms")}`);
}

/** A seek that has found no game, for its author alone. */
export function seekView(render: RenderOptions, seek: Challenge, place: SeekPlace): Message {
  const { t } = render;
  const { id, state, anywhereRating, pairingKey, dueAt } = seek;
  if (state !== "open")
    return closedSeekView(
      render,
      seek,
      state === "accepted" || state === "declined" ? "cancelled" : state,
      place,
    );
  const shown = pairingKey === null ? { ...seek, ...ANYWHERE_TERMS } : seek;
  const widened = anywhereRating !== null;
  return {
    content: lines(
      `### ${widened ? `🌍 ${t("seek.looking-anywhere")}` : `🔎 ${t("seek.looking")}`}`,
      joinWithDots(t(shown.rated ? "stakes.rated" : "stakes.casual"), termsLine(render, shown)),
      t(waitKey(seek), { time: timestamp(dueAt) }),
      (widened || place.mayWiden) && anywhereNote(render, shown),
    ),
    rows: [
      [
        !widened &&
          place.mayWiden &&
          button(formatId("widen", id), t("button.seek-anywhere"), { style: "main" }),
        button(formatId("cancel", id), t("button.cancel")),
      ],
      stepsFor(render, seek, PASTIMES),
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

/** For somebody who seeks where nobody else could take it. */
export function onlyAnywhereView(render: RenderOptions, speed: Speed): Message {
  const { t } = render;
  const terms = { ...SPEEDS[speed], ...ANYWHERE_TERMS };
  return {
    content: lines(
      t("seek.alone"),
      joinWithDots(t("stakes.rated"), termsLine(render, terms)),
      anywhereNote(render, terms),
    ),
    rows: [
      [button(formatId("seek-anywhere", speed), t("button.seek-anywhere"), { style: "main" })],
      stepButtons(render, PASTIMES),
    ],
  };
}
