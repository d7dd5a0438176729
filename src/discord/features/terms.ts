import { DEFAULT_CLOCK, formatClock, parseClock } from "../../club/clock.js";
import { PRESET_NAMES, type Wish } from "../../club/terms.js";
import { RULE_KEYS, RULE_OPTIONS } from "../../kalah/rules.js";
import { type Answer, say } from "../answer.js";
import type { Given, Option, Suggestion } from "../command.js";
import type { Look } from "../message.js";
import { escaped } from "../text.js";
import { clockName } from "../views/terms.js";

// The options that every command which starts games has in common.

const USUAL_CLOCKS = ["3+2", "5+3", "10+5", "1+0", "10m", "1h", "12h", "1d", "3d", "7d"];

function suggestClocks(look: Look, typed: string): Suggestion[] {
  const text = typed.trim();
  const candidates = [
    text,
    ...USUAL_CLOCKS.filter((clock) => clock.startsWith(text)),
    ...["+0", "0", "m", "h", "d"].map((end) => text + end),
  ];
  const clocks = candidates.flatMap((candidate) => parseClock(candidate) ?? []);
  const suggestions = clocks.map((clock): [string, string] => [
    formatClock(clock),
    clock.incrementMs === null
      ? clockName(look, clock)
      : look.t("clock.fischer", {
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
  clock: { type: "string", suggest: (_visit, look, typed) => suggestClocks(look, typed) },
} as const satisfies Record<string, Option>;

export const RULES_OPTIONS = {
  seeds: { type: "integer", choices: RULE_OPTIONS.seeds },
  capture: { type: "string", choices: RULE_OPTIONS.capture },
  ending: { type: "string", choices: RULE_OPTIONS.ending },
  leftovers: { type: "string", choices: RULE_OPTIONS.leftovers },
  opening: { type: "string", choices: RULE_OPTIONS.opening },
  finish: { type: "string", choices: RULE_OPTIONS.finish },
} as const satisfies Record<string, Option>;

/** The wish, or the answer that says what is wrong with it. */
export function readWish(
  given: Given<typeof PRESET_OPTION & typeof RULES_OPTIONS> & { clock?: string },
): Wish | Answer {
  const clock =
    given.clock === undefined
      ? DEFAULT_CLOCK
      : (parseClock(given.clock) ?? parseClock(given.clock.split("·")[0] ?? ""));
  if (!clock) return say("notice.bad-clock", { typed: escaped(given.clock ?? "") });
  const rules = Object.fromEntries(
    RULE_KEYS.flatMap((key) => (given[key] === undefined ? [] : [[key, given[key]]])),
  );
  return { preset: given.preset, rules, clock };
}
