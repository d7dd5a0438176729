import { once } from "node:events";
import type { Writable } from "node:stream";
import { type Winner, winnerOf } from "../kalah/ending.js";
import { legalMoves, type Move } from "../kalah/game.js";
import { formatPosition } from "../kalah/notation.js";
import { readRequest } from "./analysis-request.js";
import { readLines } from "./lines.js";

const MAX_LINE = 65_536;

type Answer = { position: string; legal: Move[]; result: Winner | null } | { error: string };

/** Serves the `analyse --jsonl` protocol: one answer a request, in order. Blank lines are no requests. */
export async function analyseJsonl(input: AsyncIterable<Buffer>, output: Writable): Promise<void> {
  for await (const line of readLines(input, MAX_LINE)) {
    if (line?.trim() === "") continue;
    if (!output.write(`${JSON.stringify(answer(line))}\n`)) await once(output, "drain");
  }
}

function answer(line: string | null): Answer {
  if (line === null) return { error: `The line is longer than ${MAX_LINE} characters.` };
  let json: unknown;
  try {
    json = JSON.parse(line.trim());
  } catch (error) {
    return { error: `The line is not JSON: ${(error as Error).message}` };
  }
  const request = readRequest(json);
  if (!request.ok) return { error: request.error };
  const { game, ms } = request.value;
  if (ms > 0) return { error: 'This version applies the rules only: "ms" must be 0.' };
  return {
    position: formatPosition(game.position),
    legal: legalMoves(game),
    result: winnerOf(game.position),
  };
}
