import { readFileSync } from "node:fs";
import { RULE_KEYS, type Rules } from "../../kalah/rules.js";
import type { SelfPlay } from "../../rating/first-move.js";
import { whyUnrated } from "../games/terms.js";

// What moving first is worth between the computer's levels. scripts/first-moves.ts measures it.

export const SELF_PLAY_FILE = new URL("../../../assets/first-moves.json", import.meta.url);

/** Whether a game from the even start can be rated under these rules, and may favour a side. */
export function needsAllowance(rules: Rules): boolean {
  return rules.opening !== "pie" && whyUnrated({ rules, startPosition: null }) === null;
}

/** `finish` is left out, as it cannot change who wins. Every other option matters between strong players. */
export function selfPlayKey(rules: Rules): string {
  return RULE_KEYS.filter((key) => key !== "finish")
    .map((key) => rules[key])
    .join(" ");
}

let loaded: Readonly<Record<string, SelfPlay>> | undefined;

export function selfPlayOf(rules: Rules): SelfPlay | undefined {
  loaded ??= JSON.parse(readFileSync(SELF_PLAY_FILE, "utf8")) as Record<string, SelfPlay>;
  return loaded[selfPlayKey(rules)];
}
