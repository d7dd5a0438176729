import { z } from "zod";
import { type Game, replay } from "../../../kalah/game.js";
import { parsePosition } from "../../../kalah/notation.js";
import { fail, type Result, succeed } from "../../../kalah/result.js";
import { DEFAULT_RULES, RULE_KEYS, RULE_OPTIONS, type Rules } from "../../../kalah/rules.js";
import { parseMoves } from "../../../kalah/typed-moves.js";
import { describeProblem } from "./problems.js";

export interface AnalysisRequest {
  readonly game: Game;
  readonly ms: number;
}

export const MAX_LINE = 65_536;
const MAX_MS = 86_400_000;
const MS_RANGE = `"ms" must be a number from 0 to ${MAX_MS}.`;

// Other fields are let through, so that a line may carry its own id or expected answer.
const requestSchema = z.object(
  {
    rules: z.record(z.string(), z.unknown(), '"rules" must be an object, such as {"seeds": 6}.').nullish(),
    position: z.string('"position" must be a string.').nullish(),
    moves: z.union([z.string(), z.array(z.string())], '"moves" must be a string, such as "CFbaE".').nullish(),
    ms: z.number(MS_RANGE).min(0, MS_RANGE).max(MAX_MS, MS_RANGE).nullish(),
  },
  'A request must be a JSON object, such as {"moves": "CF"}.',
);

/** Null stands for a line that was too long. */
export function readRequestLine(line: string | null): Result<AnalysisRequest, string> {
  if (line === null) return fail(`The line is longer than ${MAX_LINE} characters.`);
  let json: unknown;
  try {
    json = JSON.parse(line.trim());
  } catch (error) {
    return fail(`The line is not JSON: ${(error as Error).message}`);
  }
  return readRequest(json);
}

export function readRequest(input: unknown): Result<AnalysisRequest, string> {
  const request = requestSchema.safeParse(input);
  if (!request.success) return fail(request.error.issues.map((issue) => issue.message).join(" "));
  const { position, moves, ms } = request.data;

  const rules = readRules(request.data.rules ?? {});
  if (!rules.ok) return rules;
  const start = position?.trim() ? parsePosition(position) : null;
  if (start && !start.ok) return fail(describeProblem(start.error));

  const from = replay({ rules: rules.value, startPosition: start?.value ?? null });
  const played = parseMoves(from, String(moves ?? ""));
  return played.ok ? succeed({ game: played.value, ms: ms ?? 0 }) : fail(describeProblem(played.error));
}

function readRules(given: Record<string, unknown>): Result<Rules, string> {
  let rules = DEFAULT_RULES;
  for (const [name, typed] of Object.entries(given)) {
    const key = RULE_KEYS.find((known) => known === name);
    if (!key) return fail(`Unknown rule ${JSON.stringify(name)}. The rules are ${RULE_KEYS.join(", ")}.`);
    if (typed === null) continue;
    const text = typeof typed === "string" ? typed.trim().toLowerCase() : JSON.stringify(typed);
    const value = RULE_OPTIONS[key].find((known) => String(known) === text);
    if (!value) {
      return fail(
        `Rule "${key}" must be one of ${RULE_OPTIONS[key].join(", ")}, not ${JSON.stringify(typed)}.`,
      );
    }
    rules = { ...rules, [key]: value };
  }
  return succeed(rules);
}
