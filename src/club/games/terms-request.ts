import { type Position, seedsInAll } from "../../kalah/board.js";
import { replay } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { conflictingKeys, DEFAULT_RULES, RULE_KEYS, type RuleKey, type Rules } from "../../kalah/rules.js";
import { firstSeat, MAX_START_SEEDS } from "../../kalah/setup.js";
import { type ClubResult, refuse, type TermsProblem } from "../refusal.js";
import { type Clock, DEFAULT_CLOCK } from "./clock.js";
import { keysWithoutDeals } from "./deals.js";
import { type Start, type Terms, whyUnrated } from "./terms.js";

/** A preset, or a server's defaults. */
export interface RuleChoice {
  readonly rules: Rules;
  /** Whether the rows are dealt, where there are deals for the rules. Null deals only for the games that the bot arranges. */
  readonly dealt: boolean | null;
}

const PRESETS = {
  quick: { rules: { ...DEFAULT_RULES, seeds: 3 }, dealt: false },
  classic: { rules: DEFAULT_RULES, dealt: false },
  long: { rules: { ...DEFAULT_RULES, seeds: 6 }, dealt: false },
  fair: { rules: { ...DEFAULT_RULES, opening: "pie" }, dealt: false },
  shuffled: { rules: DEFAULT_RULES, dealt: true },
  avalanche: { rules: { ...DEFAULT_RULES, capture: "avalanche" }, dealt: true },
} as const satisfies Record<string, RuleChoice>;

export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];

export const MAX_HEAD_START = 24;
export const WEAKER_CHOICES = ["me", "opponent"] as const;
export type Weaker = (typeof WEAKER_CHOICES)[number];

/** What was asked for. Anything left out comes from the preset, or else from the server's defaults. */
export interface TermsRequest {
  readonly preset?: Preset;
  readonly rules: Partial<Rules>;
  readonly startPosition?: Position | null;
  /** In seeds. */
  readonly headStart?: number;
  /** Who gets the head start. Left out, it is the person who asks. */
  readonly weaker?: Weaker;
  readonly clock?: Clock;
}

/** A rematch's terms, which are settled already. */
export interface SettledTerms {
  readonly again: Required<Terms>;
}

/** Finds two options in a request that contradict each other, so that neither is silently ignored. */
export function contradictionIn(request: TermsRequest): TermsProblem | null {
  const { preset, startPosition, headStart, weaker } = request;
  const rules = { ...PRESETS[preset ?? "classic"].rules, ...request.rules };
  if (preset === "shuffled" && keysWithoutDeals(rules).length > 0) return "shuffled-rules";
  if (preset === "avalanche" && rules.capture !== "avalanche") return "avalanche-preset";
  const [conflict] = conflictingKeys(rules);
  if (conflict) return `avalanche-with-${conflict}`;
  if (weaker && !headStart) return "head-start-missing";
  if (startPosition && headStart) return "head-start-position";
  if ((startPosition || headStart) && rules.opening !== "free") return "start-opening";
  const fillsHouses = request.rules.seeds || rules.seeds !== DEFAULT_RULES.seeds || preset === "shuffled";
  return startPosition && fillsHouses ? "start-seeds" : null;
}

export function withDefaultsFor(rules: Rules, keys: readonly RuleKey[]): Rules {
  return { ...rules, ...Object.fromEntries(keys.map((key) => [key, DEFAULT_RULES[key]])) };
}

/** Lays picked rules over others. Whatever cannot go with a pick gives way to it. */
export function withPicked(base: RuleChoice, picked: Partial<Rules>): RuleChoice {
  const merged = { ...base.rules, ...picked };
  const conflicts = conflictingKeys(merged);
  const givesWay = picked.capture === undefined && conflicts.length > 0 ? (["capture"] as const) : conflicts;
  const rules = withDefaultsFor(merged, givesWay);
  return { rules, dealt: base.dealt === true && keysWithoutDeals(rules).length === 0 };
}

/** The defaults of a game whose players and seats the bot chooses. It starts fairly unless rules were chosen. */
export function whenArranged<T extends RuleChoice>(defaults: T, request: TermsRequest | SettledTerms): T {
  const namesStart =
    "again" in request ||
    request.headStart ||
    RULE_KEYS.some((key) => key !== "finish" && request.rules[key]);
  return { ...defaults, dealt: defaults.dealt ?? !namesStart };
}

/** The terms of an offer. They hold no rule that would have no effect, so that no screen claims one. */
export function resolveTerms(
  request: TermsRequest | SettledTerms,
  defaults: RuleChoice & { readonly clock: Clock | null },
): ClubResult<Required<Terms>> {
  if ("again" in request) return succeed(request.again);
  const { preset, startPosition = null, headStart = 0, weaker, clock } = request;
  const { rules, dealt } = withPicked(preset ? PRESETS[preset] : defaults, request.rules);
  const unused: RuleKey[] = startPosition ? ["opening", "seeds"] : headStart ? ["opening"] : [];
  const terms = {
    rules: withDefaultsFor(rules, unused),
    startPosition,
    deal: dealt && !startPosition ? ("new" as const) : null,
    headStart: weaker === "opponent" ? 0 - headStart : headStart,
    ...(clock ?? defaults.clock ?? DEFAULT_CLOCK),
  };
  const problem = startProblem(terms);
  return problem ? refuse(problem, { limit: MAX_START_SEEDS }) : succeed(terms);
}

function startProblem(start: Required<Start>): TermsProblem | null {
  const { rules, startPosition, headStart } = start;
  // The position is checked with a seat to move, so that adding a missing one cannot lead to a second refusal.
  const seated = startPosition && { ...startPosition, turn: firstSeat(start) };
  const { position, ending } = replay({ rules, startPosition: seated });
  const room = MAX_START_SEEDS - seedsInAll(position.pits);
  if (room < 0) return "start-too-large";
  if (Math.abs(headStart) > room) return room === 0 ? "head-start-no-room" : "head-start-too-large";
  if (ending) return `start-${ending.reason}`;
  return startPosition?.turn === null ? "start-no-turn" : null;
}

/** Whether an offer is rated. If its author did not say, it is rated whenever its terms allow that. */
export function resolveRated(
  asked: boolean | undefined,
  start: Start,
  request: TermsRequest | SettledTerms,
): ClubResult<boolean> {
  const reason = whyUnrated(start);
  const isByDefault = !("again" in request) && !request.preset && !request.rules.capture;
  if (asked && reason === "avalanche" && isByDefault) return refuse("rated-default-avalanche");
  return asked && reason ? refuse(`rated-${reason}`) : succeed(asked ?? !reason);
}
