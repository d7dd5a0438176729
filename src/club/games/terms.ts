import type { Position } from "../../kalah/board.js";
import { DEFAULT_RULES, type Rules } from "../../kalah/rules.js";
import type { Setup } from "../../kalah/setup.js";
import { type Clock, DEFAULT_CLOCK } from "./clock.js";

/** The rules, starting position and clock of a challenge, a game or a tournament. */
export type Terms = Setup & Clock;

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
  readonly startPosition?: Position | null;
  readonly clock?: Clock;
}

export function resolveTerms(
  { preset, rules, startPosition = null, clock }: TermsRequest,
  defaults: { readonly rules: Rules; readonly clock: Clock | null },
): Terms {
  return {
    rules: { ...(preset ? PRESETS[preset] : defaults.rules), ...rules },
    startPosition,
    ...(clock ?? defaults.clock ?? DEFAULT_CLOCK),
  };
}

/** Only the terms of a row, for copying them to another. */
export function termsOf({ rules, startPosition, clockMs, incrementMs }: Terms): Terms {
  return { rules, startPosition, clockMs, incrementMs };
}

/** Asks for the same terms again. */
export function sameTermsAs({ rules, startPosition, clockMs, incrementMs }: Terms): TermsRequest {
  return { rules, startPosition, clock: { clockMs, incrementMs } };
}
