import { z } from "zod";
import { type Game, replay } from "../../../kalah/game.js";
import { EXAMPLE_POSITION, parsePosition } from "../../../kalah/notation.js";
import { fail, type Result, succeed } from "../../../kalah/result.js";
import { conflictingKeys, DEFAULT_RULES, RULE_KEYS, RULE_OPTIONS, type Rules } from "../../../kalah/rules.js";
import { splitGame } from "../../../kalah/typed-game.js";
import { parseMoves } from "../../../kalah/typed-moves.js";
import { fieldProblem, ruleValue, unknownRuleProblem } from "./fields.js";
import { describeProblem, quoted } from "./problems.js";

interface AnalysisRequest {
  readonly game: Game;
  readonly ms: number;
}

export const MAX_LINE = 65_536;
const MAX_DEPTH = 1000;
const MAX_MS = 86_400_000;
const MS_RANGE = `"ms" must be a number from 0 to ${MAX_MS}.`;

// Other fields are let through, so that a line may carry its own id or expected answer.
const requestSchema = z.object(
  {
    rules: z.record(z.string(), z.unknown(), '"rules" must be an object, such as {"seeds": 6}.').nullish(),
    position: z.string(`"position" must be a string, such as "${EXAMPLE_POSITION}".`).nullish(),
    moves: z
      .union(
        [
          z.string(),
          z.array(
            z.union([
              z.string(),
              z
                .number()
                .refine(
                  (house) => Number.isInteger(house) && house >= 0,
                  "A move that is a number must be a house's number.",
                ),
            ]),
          ),
        ],
        '"moves" must be a string, such as "CFbaE".',
      )
      .nullish(),
    ms: z.number(MS_RANGE).min(0, MS_RANGE).max(MAX_MS, MS_RANGE).nullish(),
  },
  'A request must be a JSON object, such as {"moves": "CF"}.',
);

/** Reads one line of input. `line` is null if it was too long to keep. */
export function readRequestLine(line: string | null): Result<AnalysisRequest, string> {
  if (line === null) return fail(`The line is longer than ${MAX_LINE} characters.`);
  let json: unknown;
  try {
    json = JSON.parse(line.trim());
  } catch (error) {
    const advice = /^[[{]$/.test(line.trim())
      ? ". Put each request on one line, with no array around them."
      : "";
    return fail(`The line is not JSON: ${(error as Error).message}${advice}`);
  }
  return isTooDeep(json) ? fail(`The line is nested more than ${MAX_DEPTH} deep.`) : readRequest(json);
}

/** Walks the value level by level, because recursion would overflow the stack on the very values that this looks for. */
function isTooDeep(json: unknown): boolean {
  let level = [json];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) return true;
    level = level.flatMap((value) => (typeof value === "object" && value ? Object.values(value) : []));
  }
  return false;
}

export function readRequest(input: unknown): Result<AnalysisRequest, string> {
  const request = requestSchema.safeParse(input);
  if (!request.success) return fail(request.error.issues.map((issue) => issue.message).join(" "));
  for (const [name, value] of Object.entries(input as object)) {
    const problem = fieldProblem(name, value);
    if (problem) return fail(problem);
  }
  const { position, ms } = request.data;
  const moves = [request.data.moves ?? ""].flat().join(" ");

  const rules = readRules(request.data.rules ?? {});
  if (!rules.ok) return rules;
  const start = position?.trim() ? parsePosition(position) : null;
  if (start && !start.ok) return fail(describeProblem(start.error));

  const played = parseMoves(replay({ rules: rules.value, startPosition: start?.value ?? null }), moves);
  if (played.ok) return succeed({ game: played.value, ms: ms ?? 0 });
  const parts = splitGame(moves);
  return parts.ok && parts.value.position
    ? fail('The moves begin with a position, which belongs in "position".')
    : fail(describeProblem(played.error));
}

function readRules(given: Record<string, unknown>): Result<Rules, string> {
  let rules = DEFAULT_RULES;
  for (const [name, typed] of Object.entries(given)) {
    const key = RULE_KEYS.find((known) => known === name);
    if (!key) return fail(unknownRuleProblem(name));
    if (typed === null) continue;
    const value = ruleValue(key, typed);
    if (value === undefined)
      return fail(`Rule "${key}" must be one of ${RULE_OPTIONS[key].join(", ")}, not ${quoted(typed)}.`);
    rules = { ...rules, [key]: value };
  }
  const conflicts = conflictingKeys(rules).map(
    (key) => `Avalanche goes only with the ${key} "${DEFAULT_RULES[key]}", not "${rules[key]}".`,
  );
  return conflicts.length > 0 ? fail(conflicts.join(" ")) : succeed(rules);
}
