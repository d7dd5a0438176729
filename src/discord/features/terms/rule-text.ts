// A game's rules in sentences: in brief for a first look, and in full.

import { chosenPosition, type Start } from "../../../club/games/terms.js";
import type { Key } from "../../../i18n/translate.js";
import { DEFAULT_RULES, isAvalanche, type RuleKey } from "../../../kalah/rules.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { firstMover, hasOpening, headStartName, startSentences, unusualKeys } from "./start-text.js";

/** What somebody who knows the ordinary game must be told. How seeds are sown and captured comes first. */
export function specialSentences(render: RenderOptions, start: Start, weaker?: string): string[] {
  const { t } = render;
  const { rules, deal } = start;
  const who = headStartName(render, start, weaker);
  const houses = chosenPosition(start)
    ? `${t("start.position")}. ${firstMover(render, start)}`
    : deal
      ? t("brief.deal")
      : rules.seeds !== DEFAULT_RULES.seeds && t("brief.seeds", { seeds: rules.seeds });
  return [
    ...unusualKeys(start).map((key) => t(`brief.${key}.${rules[key]}` as Key)),
    houses,
    who && t("brief.head-start", { who }),
  ].filter((sentence) => typeof sentence === "string");
}

export function basicSentences({ t }: RenderOptions, { rules }: Start): string[] {
  const capture = isAvalanche(rules) ? [] : [t("brief.capture")];
  return [t("brief.sow"), t("brief.extra"), ...capture, t("brief.win")];
}

/** Avalanche needs its own wording, because during a relay a row may be empty, or a store past half, and play goes on. */
const IN_AVALANCHE: Readonly<Record<string, Key>> = {
  "rule.ending.either-empty": "rule.avalanche.ending",
  "rule.finish.majority": "rule.avalanche.majority",
};

/** Every rule but the clock, by the part of the game that it governs. */
export function allSentences(
  render: RenderOptions,
  start: Start,
  weaker?: string,
): Record<"start" | "turn" | "end", string[]> {
  const { t } = render;
  const { rules } = start;
  const option = (key: RuleKey): string => {
    const usual = `rule.${key}.${rules[key]}` as Key;
    return t((isAvalanche(rules) && IN_AVALANCHE[usual]) || usual);
  };
  return {
    start: [
      t("rule.own"),
      ...startSentences(render, start, weaker),
      ...(hasOpening(start) ? [option("opening")] : []),
    ],
    turn: [t("rule.sow"), t("rule.order"), t("rule.extra"), option("capture")],
    end: [option("ending"), option("leftovers"), option("finish"), t("rule.win")],
  };
}
