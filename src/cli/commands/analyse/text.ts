import { createReadStream } from "node:fs";
import type { Analyst } from "../../../engine/analyst.js";
import { formatPosition } from "../../../kalah/notation.js";
import { RULE_KEYS } from "../../../kalah/rules.js";
import { splitGame } from "../../../kalah/typed-game.js";
import { Problem } from "../../runtime/problem.js";
import { readLines } from "../../runtime/text.js";
import { describeProblem } from "./problems.js";
import { gameReport, positionReport } from "./report.js";
import { MAX_LINE, readRequest, readRequestLine } from "./request.js";

const DEFAULT_MS = 2000;

export interface TextOptions extends Record<string, string | boolean | undefined> {
  readonly position?: string;
  readonly ms?: string;
  readonly file?: string;
}

/** `words` may be moves, a position, or a position and then moves. */
export async function analyseText(
  words: readonly string[],
  options: TextOptions,
  analyst: Analyst,
): Promise<string> {
  const ms = options.ms === undefined ? DEFAULT_MS : Number(options.ms.trim() || Number.NaN);
  const typed = splitGame(words.join(" "));
  if (!typed.ok) throw new Problem(describeProblem(typed.error));
  const { position: start, moves } = typed.value;
  if (start && options.position) throw new Problem("There are two positions: give one of them.");
  const position = start ? formatPosition(start) : options.position;
  const rules = Object.fromEntries(
    RULE_KEYS.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])),
  );
  const parsed = readRequest({ rules, position, moves, ms });
  if (!parsed.ok) throw new Problem(parsed.error);
  const { game } = parsed.value;
  // A finished game has no move left to value, so it is reviewed.
  if (options.file === undefined)
    return (game.position.turn ? positionReport : gameReport)(game, ms, analyst);
  if (words.length > 0 || position || Object.keys(rules).length > 0)
    throw new Problem("The file gives the rules and the moves: leave out the others.");

  const reports: string[] = [];
  for await (const line of linesOf(options.file)) {
    // An export copied from its message comes with the code fence.
    if (line?.trim() === "" || line?.startsWith("```")) continue;
    const request = readRequestLine(line);
    if (!request.ok) throw new Problem(`Game ${reports.length + 1} of ${options.file}: ${request.error}`);
    reports.push(gameReport(request.value.game, ms, analyst));
  }
  if (reports.length === 0)
    throw new Problem(`${options.file} is empty: give a file made by the Export button.`);
  return reports.join("\n\n");
}

async function* linesOf(file: string): AsyncGenerator<string | null> {
  try {
    yield* readLines(createReadStream(file), MAX_LINE);
  } catch (error) {
    throw new Problem(`${file} cannot be read (${(error as NodeJS.ErrnoException).code}): check its path.`);
  }
}
