import { DEFAULT_RULES, nonDefaultKeys, RULE_KEYS, type RuleKey, type Rules } from "../../kalah/rules.js";
import type { Club, Place } from "../club.js";
import { changeSettings, type ServerSettings } from "../servers/servers.js";
import { keysWithoutDeals } from "./deals.js";
import { type RuleChoice, withDefaultsFor, withPicked } from "./terms-request.js";

export type RulePick = Partial<Rules> & { readonly dealt?: boolean | null };

/** The other defaults that had to change because they cannot go with the manager's pick. */
export interface KnockOn {
  readonly keys: readonly RuleKey[];
  /** Whether dealing was switched off, because there are no deals for the new rules. */
  readonly undealt: boolean;
}

function afterPick(before: RuleChoice, { dealt, ...picked }: RulePick): RuleChoice {
  if (dealt === undefined) {
    const after = withPicked(before, picked);
    // A manager who puts the last rule back has not chosen the even start for seeks.
    return nonDefaultKeys(after.rules).length === 0 ? { ...after, dealt: after.dealt || null } : after;
  }
  if (dealt === null) return { rules: DEFAULT_RULES, dealt };
  return { rules: withDefaultsFor(before.rules, dealt ? keysWithoutDeals(before.rules) : []), dealt };
}

/** The pick is always saved, and any default that cannot go with it is put back. */
export async function changeDefaultRules(
  club: Club,
  place: Place & { serverId: string },
  pick: RulePick,
): Promise<{ settings: ServerSettings; knockOn: KnockOn }> {
  let knockOn: KnockOn = { keys: [], undealt: false };
  const settings = await changeSettings(club, place, (before) => {
    const after = afterPick(before, pick);
    knockOn = {
      keys: RULE_KEYS.filter((key) => pick[key] === undefined && after.rules[key] !== before.rules[key]),
      undealt: pick.dealt === undefined && before.dealt === true && !after.dealt,
    };
    return after;
  });
  return { settings, knockOn };
}
