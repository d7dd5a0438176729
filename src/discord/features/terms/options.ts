import { clocksNamedLike, formatClock, parseClock } from "../../../club/games/clock.js";
import {
  contradictionIn,
  MAX_HEAD_START,
  PRESET_NAMES,
  type TermsRequest,
  WEAKER_CHOICES,
} from "../../../club/games/terms-request.js";
import { clockProblem } from "../../../club/tournaments/limits.js";
import type { Position } from "../../../kalah/board.js";
import { parsePosition } from "../../../kalah/notation.js";
import { fail, type Result, succeed } from "../../../kalah/result.js";
import { RULE_KEYS, RULE_OPTIONS } from "../../../kalah/rules.js";
import { MAX_START_SEEDS } from "../../../kalah/setup.js";
import { FORMAT_NAMES, formatHas } from "../../../pairing/formats.js";
import type { Option, OptionValues, Suggestion } from "../../interactions/command.js";
import { privately, type Reply, refused, say } from "../../interactions/reply.js";
import { notationProblemView } from "../../ui/notation-problem.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped } from "../../ui/text.js";
import { typedIn, warning } from "../times/suggestions.js";
import { clockName } from "./views.js";

// The options that every command which starts games has in common.

const USUAL_CLOCKS = ["3+2", "5+3", "10+5", "1+0", "10m", "1h", "12h", "1d", "3d", "7d"];

/** A phone may send a suggestion's label in place of its value. */
function withoutLabel(sent: string): string {
  return typedIn(sent).replace(/(?<=\+[\d.]+) ·.*/, "");
}

function suggestClocks(render: RenderOptions, typed: string, chosenFormat: unknown): Suggestion[] {
  const text = withoutLabel(typed).trim();
  const candidates = [
    text,
    ...USUAL_CLOCKS.filter((clock) => clock.startsWith(text)),
    ...(/^[\d\s.,+|]+$/.test(text) ? ["+0", "0", "m", "h", "d"] : []).map((end) => text + end),
  ];
  const clocks = [
    ...candidates.flatMap((candidate) => parseClock(candidate) ?? []),
    ...clocksNamedLike(text),
  ];
  if (clocks.length === 0) return [warning(text, render.t("clock.unusable"))];
  const format = FORMAT_NAMES.find((name) => name === chosenFormat) ?? null;
  const allowed = clocks.filter((clock) => !format || !clockProblem(format, clock));
  if (allowed.length === 0 && formatHas(format, "clocks"))
    return [warning(text, render.t(`clock.not-for-${format}`))];
  const suggestions = allowed.map((clock): [string, string] => [
    formatClock(clock),
    clock.incrementMs === null
      ? clockName(render, clock)
      : render.t("clock.fischer", {
          clock: formatClock(clock),
          minutes: clock.clockMs / 60_000,
          seconds: clock.incrementMs / 1000,
        }),
  ]);
  return [...new Map(suggestions)].map(([value, name]) => ({ name, value }));
}

export const PRESET_OPTION = { preset: { type: "string", choices: PRESET_NAMES } } as const satisfies Record<
  string,
  Option
>;
export const CLOCK_OPTION = {
  clock: {
    type: "string",
    suggest: (_context, render, typed, { format }) => suggestClocks(render, typed, format),
  },
} as const satisfies Record<string, Option>;

export const RULES_OPTIONS = {
  seeds: { type: "integer", choices: RULE_OPTIONS.seeds },
  capture: { type: "string", choices: RULE_OPTIONS.capture },
  ending: { type: "string", choices: RULE_OPTIONS.ending },
  leftovers: { type: "string", choices: RULE_OPTIONS.leftovers },
  opening: { type: "string", choices: RULE_OPTIONS.opening },
  finish: { type: "string", choices: RULE_OPTIONS.finish },
} as const satisfies Record<string, Option>;

export const POSITION_OPTION = { position: { type: "string" } } as const satisfies Record<string, Option>;

export const HEAD_START_OPTIONS = {
  headstart: { type: "integer", range: [1, MAX_HEAD_START] },
  weaker: { type: "string", choices: WEAKER_CHOICES },
} as const satisfies Record<string, Option>;

function readPosition(typed: string | undefined): Result<Position | null, Reply> {
  if (typed === undefined) return succeed(null);
  const read = parsePosition(typed);
  if (read.ok) return read;
  // The refusal names the limit for games. The notation's limit is higher, and naming it would invite a second refusal.
  return read.error.code === "too-many-seeds"
    ? fail(refused({ code: "start-too-large", limit: MAX_START_SEEDS }))
    : fail(privately((render) => notationProblemView(render, read.error)));
}

/** The terms asked for, or else the reply that says what is wrong with them. */
export function readTermsRequest(
  options: OptionValues<typeof PRESET_OPTION & typeof RULES_OPTIONS> &
    Partial<OptionValues<typeof CLOCK_OPTION & typeof POSITION_OPTION & typeof HEAD_START_OPTIONS>>,
): Result<TermsRequest, Reply> {
  const typed = options.clock === undefined ? undefined : withoutLabel(options.clock);
  const clock = typed === undefined ? undefined : parseClock(typed);
  if (clock === null) return fail(say("notice.bad-clock", { typed: escaped(typed ?? "") }));
  const rules = Object.fromEntries(
    RULE_KEYS.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])),
  );
  const position = readPosition(options.position);
  if (!position.ok) return position;
  const { preset, headstart: headStart, weaker } = options;
  const request = { preset, rules, clock, startPosition: position.value, headStart, weaker };
  const code = contradictionIn(request);
  return code ? fail(refused({ code })) : succeed(request);
}
