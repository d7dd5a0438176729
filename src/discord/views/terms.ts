import { type Clock, formatClock, spanOf } from "../../club/clock.js";
import type { Terms } from "../../club/terms.js";
import type { Key } from "../../i18n/translate.js";
import { nonDefaultKeys, RULE_KEYS, type RuleKey, type Rules } from "../../kalah/rules.js";
import type { Look, Message } from "../message.js";
import { dotted, lines, small } from "../text.js";
import { CAPTURE_MARK, EXTRA_MARK } from "./moves.js";

export function ruleName({ t }: Look, key: RuleKey, value: string | number): string {
  return t(`choice.${key}.${value}` as Key);
}

export function clockName({ t }: Look, clock: Clock): string {
  if (clock.incrementMs !== null) return formatClock(clock);
  const { unit, count } = spanOf(clock.clockMs);
  return t(`clock.${unit}`, { count });
}

/** The seeds, and whatever else differs from the usual game. */
export function rulesLine(look: Look, rules: Rules): string {
  const keys = new Set<RuleKey>(["seeds", ...nonDefaultKeys(rules)]);
  return dotted(...[...keys].map((key) => ruleName(look, key, rules[key])));
}

export function termsLine(look: Look, terms: Terms): string {
  return dotted(clockName(look, terms), rulesLine(look, terms.rules));
}

export function termsView(look: Look, terms: Terms): Message {
  const { t } = look;
  const { rules, clockMs, incrementMs } = terms;
  const options = RULE_KEYS.filter((key) => key !== "seeds").map((key) =>
    t(`rule.${key}.${rules[key]}` as Key),
  );
  const clock =
    incrementMs === null
      ? t("rule.clock.turn", { clock: clockName(look, terms) })
      : t("rule.clock.game", { minutes: clockMs / 60_000, seconds: incrementMs / 1000 });
  const told = [
    t("rule.board", { seeds: rules.seeds }),
    t("rule.sow"),
    t("rule.extra"),
    ...options,
    t("rule.win"),
    clock,
  ];
  return {
    content: lines(
      `### ${t("rule.title")}`,
      ...told.map((sentence) => `- ${sentence}`),
      look.tiles && !look.textMode ? small(t("rule.marks")) : null,
      small(t("rule.button-marks", { extra: EXTRA_MARK, capture: CAPTURE_MARK })),
    ),
  };
}
