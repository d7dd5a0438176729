import { DEFAULT_RULES, type Rules } from "../../kalah/rules.js";
import type { Clock } from "./clock.js";

export interface Terms extends Clock {
  readonly rules: Rules;
}

const PRESETS = {
  quick: { ...DEFAULT_RULES, seeds: 3 },
  classic: DEFAULT_RULES,
  long: { ...DEFAULT_RULES, seeds: 6 },
  fair: { ...DEFAULT_RULES, opening: "pie" },
} as const satisfies Record<string, Rules>;

export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];

/** What was asked for. Anything left out comes from the preset, or else from the server's defaults. */
export interface TermsRequest {
  readonly preset?: Preset;
  readonly rules: Partial<Rules>;
  readonly clock: Clock;
}

export function resolveTerms({ preset, rules, clock }: TermsRequest, defaults: Rules): Terms {
  return { rules: { ...(preset ? PRESETS[preset] : defaults), ...rules }, ...clock };
}

export function termsOf({ rules, clockMs, incrementMs }: Terms): Terms {
  return { rules, clockMs, incrementMs };
}

/** Asks for the same terms again. */
export function sameTermsAs({ rules, clockMs, incrementMs }: Terms): TermsRequest {
  return { rules, clock: { clockMs, incrementMs } };
}
