import { type Clock, formatClock, spanOf } from "../../../club/games/clock.js";
import type { Terms } from "../../../club/games/terms.js";
import type { Key } from "../../../i18n/translate.js";
import { nonDefaultKeys, RULE_KEYS, type RuleKey, type Rules } from "../../../kalah/rules.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";

export function ruleName({ t }: RenderOptions, key: RuleKey, value: string | number): string {
  return t(`choice.${key}.${value}` as Key);
}

export function clockName({ t }: RenderOptions, clock: Clock): string {
  if (clock.incrementMs !== null) return formatClock(clock);
  const { unit, count } = spanOf(clock.clockMs);
  return t(`clock.${unit}`, { count });
}

/** The seeds, and whatever else differs from the default rules. */
export function rulesLine(render: RenderOptions, rules: Rules): string {
  const keys = new Set<RuleKey>(["seeds", ...nonDefaultKeys(rules)]);
  return joinWithDots(...[...keys].map((key) => ruleName(render, key, rules[key])));
}

export function termsLine(render: RenderOptions, terms: Terms): string {
  return joinWithDots(clockName(render, terms), rulesLine(render, terms.rules));
}

export function termsView(render: RenderOptions, terms: Terms): Message {
  const { t } = render;
  const { rules, clockMs, incrementMs } = terms;
  const options = RULE_KEYS.filter((key) => key !== "seeds").map((key) =>
    t(`rule.${key}.${rules[key]}` as Key),
  );
  const clock =
    incrementMs === null
      ? t("rule.clock.turn", { clock: clockName(render, terms) })
      : t("rule.clock.game", { minutes: clockMs / 60_000, seconds: incrementMs / 1000 });
  const sentences = [
    t("rule.board", { seeds: rules.seeds }),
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
      render.tiles && !render.textMode ? small(t("rule.marks")) : null,
    ),
  };
}
