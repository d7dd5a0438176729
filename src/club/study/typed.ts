import { z } from "zod";
import { type Game, replay } from "../../kalah/game.js";
import { parsePosition } from "../../kalah/notation.js";
import { fail, type Result } from "../../kalah/result.js";
import { conflictingKeys, DEFAULT_RULES, RULE_KEYS, RULE_OPTIONS, type Rules } from "../../kalah/rules.js";
import { type NotationProblem, parseGame } from "../../kalah/typed-game.js";
import { parseMoves } from "../../kalah/typed-moves.js";

export type TypedProblem = NotationProblem | { readonly code: "export" };

// Strict, so that a misspelt field is not taken for a missing one.
const exportSchema = z.strictObject({
  rules: z
    .strictObject(Object.fromEntries(RULE_KEYS.map((key) => [key, z.literal(RULE_OPTIONS[key]).optional()])))
    .nullish(),
  position: z.string().nullish(),
  moves: z.string().nullish(),
  ms: z.number().nullish(),
});

/** Whatever was copied along with the line is left out, and a phone's curly quotes are straightened. */
function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1).replace(/[“”„]/g, '"'));
  } catch {
    return null;
  }
}

function parseExport(text: string): Result<Game, TypedProblem> {
  const { data } = exportSchema.safeParse(jsonIn(text));
  const rules = { ...DEFAULT_RULES, ...data?.rules } as Rules;
  // Moves typed after the line would otherwise be dropped unseen.
  const after = text.slice(text.lastIndexOf("}") + 1);
  if (!data || conflictingKeys(rules).length > 0) return fail({ code: "export" });
  const start = data.position?.trim() ? parsePosition(data.position) : null;
  if (start && !start.ok) return start;
  const game = parseMoves(replay({ rules, startPosition: start?.value ?? null }), data.moves ?? "");
  return game.ok ? parseMoves(game.value, after) : game;
}

export function isExport(text: string): boolean {
  return /\{\s*["“”„]|["”]\s*:/.test(text);
}

/** Reads a position, moves or both, or else a line from Export, which brings its own rules. */
export function parseTyped(rules: Rules, text: string): Result<Game, TypedProblem> {
  return isExport(text) ? parseExport(text) : parseGame(rules, text);
}
