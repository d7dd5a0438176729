import { RULE_KEYS, RULE_OPTIONS, type RuleKey } from "../../../kalah/rules.js";
import { botOptionAdvice } from "./bot-options.js";
import { quoted } from "./problems.js";

// A request may carry the caller's own fields, which are ignored. A misspelt or misplaced field of ours must be refused
// instead, or the answer would be for a different game.

const FIELDS = ["rules", "position", "moves", "ms"];
/** Other names that callers try. Those for "ms" are listed, because nearly any short name is one letter away from it. */
const OTHER_NAMES = new Map([
  ["pos", "position"],
  ...["mss", "msec", "msecs", "millis", "milliseconds"].map((name) => [name, "ms"] as const),
]);
/** Real words that are one letter away from a field of ours, and so are not taken for misspellings. */
const OWN_WORDS = new Set(["mover", "moved", "modes", "movies", "roles", "ruled", "ruler"]);
/** Names that a caller may guess for "rules". */
const RULE_HOLDERS =
  /^(?:game[-_]?)?(?:options?|opts|settings?|variant|config|params|setup|terms|rule[-_]?set)$/;

/** What is wrong with a request's field, or null if it is ours or the caller's own. */
export function fieldProblem(name: string, value: unknown): string | null {
  if (FIELDS.includes(name)) return null;
  const plain = plainName(name);
  const field = fieldMeant(plain);
  if (field) return `Unknown field ${quoted(name)}. Did you mean "${field}"?`;
  const advice = value === null ? null : botOptionAdvice(plain, value);
  if (advice) return `The field ${quoted(name)} is an option of the bot's commands only. ${advice}`;
  if (holdsOnlyRules(plain, value)) return holderProblem(name, value);
  const rule = ruleMeant(plain);
  // A name close to a rule's, such as "seed" or "captured", is refused only if its value also fits that rule.
  if (!rule || (rule !== plain && ruleValue(rule, value) === undefined)) return null;
  const example = { rules: { [rule]: ruleValue(rule, value) ?? RULE_OPTIONS[rule][0] } };
  return `The field ${quoted(name)} belongs in "rules", as in ${JSON.stringify(example)}.`;
}

/** Whether a field holds rule options that belong in "rules". Under an unlikely name, their values must be valid too. */
function holdsOnlyRules(name: string, value: unknown): value is object {
  const entries = typeof value === "object" && value ? Object.entries(value) : [];
  if (entries.length === 0 || /^(?:_|expect)/.test(name)) return false;
  return entries.every(([key, typed]) => {
    const rule = RULE_KEYS.find((known) => known === plainName(key));
    if (RULE_HOLDERS.test(name)) return rule || botOptionAdvice(plainName(key), typed);
    return rule && ruleValue(rule, typed) !== undefined;
  });
}

function holderProblem(name: string, holder: object): string {
  const advice = Object.entries(holder).flatMap(
    ([key, typed]) => botOptionAdvice(plainName(key), typed) ?? [],
  );
  return `The field ${quoted(name)} holds rule options, which belong in "rules". ${advice[0] ?? `Write {"rules":${quoted(holder)}}.`}`;
}

/** The error message for a key of `rules` that names no rule. */
export function unknownRuleProblem(name: string): string {
  const plain = plainName(name);
  const [field, rule] = [fieldMeant(plain), ruleMeant(plain)];
  if (field)
    return `Unknown rule ${quoted(name)}. The field "${field}" belongs at the top level, outside "rules".`;
  return `Unknown rule ${quoted(name)}.${rule ? ` Did you mean "${rule}"?` : ""} The rules are ${RULE_KEYS.join(", ")}.`;
}

/** The rule's value that `typed` means, if any. A number may be given as a string, and a word in any case. */
export function ruleValue(key: RuleKey, typed: unknown): string | number | undefined {
  if (typeof typed !== "string" && typeof typed !== "number") return undefined;
  return RULE_OPTIONS[key].find((known) => String(known) === String(typed).trim().toLowerCase());
}

function plainName(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/^(?:rules\.|--)|:$/g, "");
}

function fieldMeant(name: string): string | undefined {
  if (OWN_WORDS.has(name)) return undefined;
  return (
    OTHER_NAMES.get(name) ?? FIELDS.find((field) => field === name || (field !== "ms" && isNear(name, field)))
  );
}

function ruleMeant(name: string): RuleKey | undefined {
  return RULE_KEYS.find((key) => key === name || isNear(name, key));
}

/** Whether `name` is one typo away from ours. A name with other characters, such as "moves2", counts as deliberate. */
function isNear(name: string, ours: string): boolean {
  if (!/^\p{L}+$/u.test(name)) return false;
  let same = 0;
  while (same < ours.length && name[same] === ours[same]) same++;
  const [a, b] = [name.slice(same), ours.slice(same)];
  const exchanged = a.charAt(1) + a.charAt(0) + a.slice(2);
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || exchanged === b;
}
