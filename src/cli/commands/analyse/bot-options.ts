import { PRESET_NAMES, resolveTerms } from "../../../club/games/terms-request.js";
import { STORE } from "../../../kalah/board.js";
import { replay } from "../../../kalah/game.js";
import { formatPosition } from "../../../kalah/notation.js";
import { DEFAULT_RULES, nonDefaultKeys } from "../../../kalah/rules.js";

// Advice for a request that uses an option of the bot's commands, such as `preset`, which `analyse` does not take.

const EXAMPLE_HEAD_START = 3;

/** What to write instead of a bot's option, or null if `name`, in lower case, is not one. */
export function botOptionAdvice(name: string, value: unknown): string | null {
  if (name === "preset") return presetAdvice(value);
  if (!/^head[-_ ]?start$/.test(name)) return null;
  const seeds = typeof value === "number" && /^[1-9]\d?$/.test(String(value)) ? value : EXAMPLE_HEAD_START;
  const start = replay({ rules: DEFAULT_RULES, startPosition: null }).position;
  const position = formatPosition({ ...start, pits: start.pits.with(STORE.south, seeds) });
  return `Put the seeds in a store of "position", as in ${JSON.stringify({ position })}.`;
}

function presetAdvice(value: unknown): string {
  const preset = PRESET_NAMES.find(
    (each) => typeof value === "string" && each === value.trim().toLowerCase(),
  );
  const terms =
    preset && resolveTerms({ preset, rules: {} }, { rules: DEFAULT_RULES, dealt: false, clock: null });
  if (!terms?.ok) return 'Give the rule options in "rules", as in {"rules":{"seeds":6}}.';
  const { rules, deal } = terms.value;
  const changed = nonDefaultKeys(rules).map((key) => [key, rules[key]]);
  if (changed.length === 0)
    return deal ? 'Give the deal as "position".' : "Leave it out, since its rules are the defaults.";
  const write = `Write ${JSON.stringify({ rules: Object.fromEntries(changed) })}`;
  return deal ? `${write}, and give the deal as "position" unless you mean the even start.` : `${write}.`;
}
