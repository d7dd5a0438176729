import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import type { Analyst } from "../../../engine/analyst.js";
import { winnerOf } from "../../../kalah/ending.js";
import { winningMove } from "../../../kalah/finish.js";
import { legalMoves } from "../../../kalah/game.js";
import { formatPosition } from "../../../kalah/notation.js";
import { readLines } from "../../runtime/text.js";
import { MAX_LINE, readRequestLine } from "./request.js";

/** Taken off the search time, to leave time for writing the response. */
const RESPONSE_RESERVE_MS = 0.5;

/** Serves `analyse --jsonl`: one response for each request, in order. Blank lines are skipped. */
export async function analyseJsonl(input: Readable, output: Writable, analyst: Analyst): Promise<void> {
  for await (const line of readLines(input, MAX_LINE)) {
    if (line?.trim() === "") continue;
    if (!output.write(`${JSON.stringify(responseTo(line, analyst))}\n`)) await once(output, "drain");
  }
}

function responseTo(line: string | null, analyst: Analyst): object {
  const started = performance.now();
  const request = readRequestLine(line);
  if (!request.ok) return { error: request.error };
  const { game, ms } = request.value;
  const facts = {
    position: formatPosition(game.position),
    legal: legalMoves(game),
    result: winnerOf(game.position),
  };
  if (ms === 0 || facts.result) return facts;
  const winsNow = winningMove(game);
  const { best, value, exact } = analyst.analyse(game, {
    ms: ms - Math.min(ms / 2, RESPONSE_RESERVE_MS) - (performance.now() - started),
  });
  return { ...facts, best, value: Math.round(value * 100) / 100, exact, ...(winsNow && { winsNow }) };
}
