import { type Clock, formatClock, spanOf } from "../../../club/games/clock.js";
import type { Start, Terms } from "../../../club/games/terms.js";
import type { Key } from "../../../i18n/translate.js";
import { nonDefaultKeys, RULE_KEYS, type RuleKey, type Rules } from "../../../kalah/rules.js";
import { formatId } from "../../interactions/custom-id.js";
import { showsMarks } from "../../ui/board.js";
import { button, type Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";
import { AVALANCHE_PAGE } from "../learning/views.js";
import { headStartName, housesName, startSentences } from "./start-text.js";

export function ruleName({ t }: RenderOptions, key: RuleKey, value: string | number): string {
  return t(`choice.${key}.${value}` as Key);
}

export function clockName({ t }: RenderOptions, clock: Clock): string {
  if (clock.incrementMs !== null) return formatClock(clock);
  const { unit, count } = spanOf(clock.clockMs);
  return t(`clock.${unit}`, { count });
}

/** An opening rule applies only to the even start. */
function hasOpening({ startPosition, deal, headStart }: Start): boolean {
  return !startPosition && !deal && !headStart;
}

/** The names of the rules that differ from the default ones, but for the seeds. */
export function unusualRules(render: RenderOptions, start: Start): string[] {
  return nonDefaultKeys(start.rules)
    .filter((key) => key !== "seeds" && (key !== "opening" || hasOpening(start)))
    .map((key) => ruleName(render, key, start.rules[key]));
}

/** The start, and whatever differs from the default rules. `weaker` names who gets the head start. */
export function setupLine(render: RenderOptions, start: Start, weaker?: string): string {
  return joinWithDots(
    housesName(render, start) ?? ruleName(render, "seeds", start.rules.seeds),
    headStartName(render, start, weaker),
    ...unusualRules(render, start),
  );
}

export function termsLine(render: RenderOptions, terms: Terms, weaker?: string): string {
  return joinWithDots(clockName(render, terms), setupLine(render, terms, weaker));
}

/** Avalanche needs its own wording, because during a relay a row may be empty, or a store past half, and play goes on. */
const IN_AVALANCHE: Readonly<Record<string, Key>> = {
  "rule.ending.either-empty": "rule.avalanche.ending",
  "rule.finish.majority": "rule.avalanche.majority",
};

/** A sentence for each option but the number of seeds. */
function optionSentences({ t }: RenderOptions, rules: Rules): string[] {
  return RULE_KEYS.filter((key) => key !== "seeds").map((key) => {
    const usual = `rule.${key}.${rules[key]}` as Key;
    return t((rules.capture === "avalanche" && IN_AVALANCHE[usual]) || usual);
  });
}

function marksSentence({ t }: RenderOptions, rules: Rules): string {
  return t(rules.capture === "avalanche" ? "rule.avalanche.marks" : "rule.marks");
}

export function termsView(render: RenderOptions, terms: Terms, weaker?: string): Message {
  const { t } = render;
  const { rules, clockMs, incrementMs } = terms;
  const opening = t(`rule.opening.${rules.opening}`);
  const options = optionSentences(render, rules).filter((each) => each !== opening || hasOpening(terms));
  const clock =
    incrementMs === null
      ? t("rule.clock.turn", { clock: clockName(render, terms) })
      : t("rule.clock.game", { minutes: clockMs / 60_000, seconds: incrementMs / 1000 });
  const sentences = [
    ...startSentences(render, terms, weaker),
    t("rule.sow"),
    t("rule.order"),
    t("rule.extra"),
    ...options,
    t("rule.win"),
    clock,
  ];
  return {
    content: lines(
      `### ${t("rule.title")}`,
      ...sentences.map((sentence) => `- ${sentence}`),
      showsMarks(render) ? small(marksSentence(render, rules)) : null,
    ),
    rows: [
      [rules.capture === "avalanche" && button(formatId("lesson", AVALANCHE_PAGE), t("button.avalanche"))],
    ],
  };
}
