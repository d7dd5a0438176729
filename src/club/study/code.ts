import { PIT_COUNT, SEATS, seedsInAll } from "../../kalah/board.js";
import { play, replay, SWAP } from "../../kalah/game.js";
import { formatMoves } from "../../kalah/notation.js";
import { conflictingKeys, RULE_KEYS, RULE_OPTIONS, type Rules } from "../../kalah/rules.js";
import { MAX_START_SEEDS } from "../../kalah/setup.js";
import { MAX_MOVES, type Study } from "./study.js";

// A study is written as one large number in base64url, of at most 84 characters. Each field is a digit with a
// radix of its own. Codes stay on posted messages for good, so neither the order nor a radix may change.

const RADIX = { rule: 8, seat: 2, start: 4, pit: 85, skipped: 4096, count: 131, move: 7 };
/** The usual start, or else who is to move in a given position. */
const STARTS = ["usual", ...SEATS, null] as const;
const MOVES = `ABCDEF${SWAP}`;

type Digit = readonly [value: number, radix: number];

export function encodeStudy({ rules, startPosition, moves, made, skipped, bottom }: Study): string {
  const digits: Digit[] = [
    ...RULE_KEYS.map(
      (key): Digit => [(RULE_OPTIONS[key] as readonly unknown[]).indexOf(rules[key]), RADIX.rule],
    ),
    [SEATS.indexOf(bottom), RADIX.seat],
    [STARTS.indexOf(startPosition ? startPosition.turn : "usual"), RADIX.start],
    ...(startPosition?.pits ?? []).map((seeds): Digit => [seeds, RADIX.pit]),
    [skipped, RADIX.skipped],
    [made, RADIX.count],
    [moves.length, RADIX.count],
    ...[...moves.toUpperCase()].map((move): Digit => [MOVES.indexOf(move), RADIX.move]),
  ];
  if (digits.some(([value, radix]) => value < 0 || value >= radix))
    throw new Error("A study does not fit its code.");
  const hex = digits
    .reduceRight((rest, [value, radix]) => rest * BigInt(radix) + BigInt(value), 0n)
    .toString(16);
  return Buffer.from(hex.length % 2 === 0 ? hex : `0${hex}`, "hex").toString("base64url");
}

/** Null for a code that no board has had. */
export function decodeStudy(code: string): Study | null {
  let rest = BigInt(`0x0${Buffer.from(code, "base64url").toString("hex")}`);
  const take = (radix: number): number => {
    const digit = rest % BigInt(radix);
    rest /= BigInt(radix);
    return Number(digit);
  };
  const rules = Object.fromEntries(
    RULE_KEYS.map((key) => [key, RULE_OPTIONS[key][take(RADIX.rule)]]),
  ) as Rules;
  if (RULE_KEYS.some((key) => rules[key] === undefined) || conflictingKeys(rules).length > 0) return null;
  const bottom = SEATS[take(RADIX.seat)] ?? "south";
  const turn = STARTS[take(RADIX.start)] ?? null;
  const startPosition =
    turn === "usual" ? null : { turn, pits: Array.from({ length: PIT_COUNT }, () => take(RADIX.pit)) };
  const [skipped, made, length] = [take(RADIX.skipped), take(RADIX.count), take(RADIX.count)];
  if (made > length || length > MAX_MOVES || seedsInAll(startPosition?.pits ?? []) > MAX_START_SEEDS)
    return null;
  let game = replay({ rules, startPosition });
  while (game.history.length < length) {
    const next = play(game, MOVES.charAt(take(RADIX.move)));
    if (!next.ok) return null;
    game = next.value;
  }
  return rest === 0n ? { rules, startPosition, moves: formatMoves(game), made, skipped, bottom } : null;
}
