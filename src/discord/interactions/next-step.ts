// The buttons that lead on from a refusal or an ending.

import type { Refusal, RefusalCode } from "../../club/refusal.js";
import type { Key } from "../../i18n/translate.js";
import { button, type Row, type View } from "../ui/message.js";
import { refusalView } from "../ui/refusal.js";
import type { RenderOptions } from "../ui/render-options.js";
import { formatId } from "./custom-id.js";
import { type MessageReply, privately } from "./reply.js";

const STEPS = {
  lobby: [formatId("lobby"), "button.lobby"],
  games: [formatId("games", 0), "button.running-games"],
  computer: [formatId("practice"), "button.seek-practice"],
  avalanche: [formatId("avalanche-practice"), "button.seek-practice"],
  puzzle: [formatId("puzzle-aside"), "button.lobby-puzzle"],
} as const satisfies Record<string, readonly [string, Key]>;

export type Step = keyof typeof STEPS;

/** A refusal is left out if its sentence already says what to do, or if the buttons of its message do. */
const AFTER_REFUSAL: Readonly<Partial<Record<RefusalCode, readonly Step[]>>> = {
  "challenge-yourself": ["lobby", "computer"],
  "challenge-flood": ["computer", "puzzle"],
  "challenge-blocked": ["lobby"],
  "challenge-gone": ["lobby"],
  "challenge-not-yours": ["lobby"],
  "opponent-busy": ["lobby"],
  "rematch-exists": ["games"],
  "rematch-player-gone": ["lobby"],
  "no-rematch": ["games"],
  "channel-not-allowed": ["computer", "puzzle"],
  barred: ["computer"],
  "walked-away": ["computer", "puzzle"],
  "unbegun-games": ["games"],
  "in-fast-game": ["games"],
  "anywhere-off": ["computer"],
  "no-such-game": ["games"],
  "not-a-player": ["lobby", "computer"],
  "just-started": ["games"],
  "too-many-games": ["games"],
};

/** "lobby" and "games" replace a private message that they are on, so they do not suit one that is still kept current. */
export function stepButtons({ t }: RenderOptions, steps: readonly Step[]): Row {
  return steps.map((step) => button(STEPS[step][0], t(STEPS[step][1])));
}

/** One private sentence, and where to go from there. */
export function sayAndOffer(key: Key, ...steps: Step[]): MessageReply {
  return privately((render) => ({ content: render.t(key), rows: [stepButtons(render, steps)] }));
}

export function refusalWithSteps(refusal: Refusal): View {
  return (render) => ({
    ...refusalView(render, refusal),
    rows: [stepButtons(render, AFTER_REFUSAL[refusal.code] ?? [])],
  });
}
