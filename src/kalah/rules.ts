/** Every rule option with its values. The names and values are part of the public interface. */
export const RULE_OPTIONS = {
  seeds: [3, 4, 5, 6, 7],
  capture: ["standard", "empty", "avalanche"],
  ending: ["either-empty", "no-move", "feeding"],
  leftovers: ["owner", "uncounted"],
  opening: ["free", "pie", "no-store", "no-repeat"],
  finish: ["majority", "play-out"],
} as const;

export type RuleKey = keyof typeof RULE_OPTIONS;
export type Rules = { readonly [K in RuleKey]: (typeof RULE_OPTIONS)[K][number] };

export const RULE_KEYS = Object.keys(RULE_OPTIONS) as RuleKey[];

export const DEFAULT_RULES: Rules = {
  seeds: 4,
  capture: "standard",
  ending: "either-empty",
  leftovers: "owner",
  opening: "free",
  finish: "majority",
};

/** The options that avalanche allows only at their defaults. */
const FIXED_BY_AVALANCHE = ["ending", "opening"] as const;
export type ConflictKey = (typeof FIXED_BY_AVALANCHE)[number];

/** The options whose values cannot go with `rules.capture`. Empty for rules that can be played. */
export function conflictingKeys(rules: Rules): ConflictKey[] {
  return isAvalanche(rules) ? FIXED_BY_AVALANCHE.filter((key) => rules[key] !== DEFAULT_RULES[key]) : [];
}

/** Every set of rules that can be played. */
export function allRuleSets(): Rules[] {
  return RULE_KEYS.reduce<Rules[]>(
    (sets, key) => sets.flatMap((rules) => RULE_OPTIONS[key].map((value) => ({ ...rules, [key]: value }))),
    [DEFAULT_RULES],
  ).filter((rules) => conflictingKeys(rules).length === 0);
}

export function nonDefaultKeys(rules: Rules): RuleKey[] {
  return RULE_KEYS.filter((key) => rules[key] !== DEFAULT_RULES[key]);
}

export function isAvalanche({ capture }: Rules): boolean {
  return capture === "avalanche";
}
