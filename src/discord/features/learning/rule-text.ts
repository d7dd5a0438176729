import type { Key } from "../../../i18n/translate.js";
import { RULE_KEYS, type Rules } from "../../../kalah/rules.js";
import type { RenderOptions } from "../../ui/render-options.js";

/** In the middle of a relay a row may be empty, or a store past half, and the game goes on. */
const IN_AVALANCHE: Readonly<Record<string, Key>> = {
  "rule.ending.either-empty": "rule.avalanche.ending",
  "rule.finish.majority": "rule.avalanche.majority",
};

/** A sentence for each option but the number of seeds. */
export function optionSentences({ t }: RenderOptions, rules: Rules): string[] {
  return RULE_KEYS.filter((key) => key !== "seeds").map((key) => {
    const usual = `rule.${key}.${rules[key]}` as Key;
    return t((rules.capture === "avalanche" && IN_AVALANCHE[usual]) || usual);
  });
}

export function marksSentence({ t }: RenderOptions, rules: Rules): string {
  return t(rules.capture === "avalanche" ? "rule.avalanche.marks" : "rule.marks");
}
