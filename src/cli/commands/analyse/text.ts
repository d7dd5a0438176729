import { createReadStream } from "node:fs";
import type { Analyst } from "../../../engine/analyst.js";
import type { Value } from "../../../engine/opening.js";
import { reviewMoves } from "../../../engine/review.js";
import { valuesOfMoves } from "../../../engine/study.js";
import { HOUSES, letterOf, type Pit, STORE, seedsIn } from "../../../kalah/board.js";
import { winnerOf } from "../../../kalah/ending.js";
import { type Game, legalMoves } from "../../../kalah/game.js";
import { formatMoves, formatPosition } from "../../../kalah/notation.js";
import { RULE_KEYS } from "../../../kalah/rules.js";
import { firstSeat } from "../../../kalah/setup.js";
import { Problem } from "../../runtime/problem.js";
import { readLines } from "../../runtime/text.js";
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
  const [, position = options.position, moves = ""] =
    /^((?:[\d\s,]+\/){3}[\d\s]+[SN-]?)?(.*)$/is.exec(words.join(" ")) ?? [];
  const rules = Object.fromEntries(
    RULE_KEYS.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])),
  );
  const parsed = readRequest({ rules, position, moves, ms });
  if (!parsed.ok) throw new Problem(parsed.error);
  if (options.file === undefined) return report(parsed.value.game, ms, analyst);
  if (words.length > 0 || position || Object.keys(rules).length > 0)
    throw new Problem("The file gives the rules and the moves: leave out the others.");

  const reports: string[] = [];
  for await (const line of linesOf(options.file)) {
    // An export copied from its message comes with the code fence.
    if (line?.trim() === "" || line?.startsWith("```")) continue;
    const request = readRequestLine(line);
    if (!request.ok) throw new Problem(`Game ${reports.length + 1} of ${options.file}: ${request.error}`);
    const { game } = request.value;
    reports.push(
      [
        ...(ms > 0 && game.history.length > 0 ? reviewLines(game, ms, analyst) : []),
        report(game, ms, analyst),
      ].join("\n"),
    );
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

function report(game: Game, ms: number, analyst: Analyst): string {
  const { position } = game;
  const winner = winnerOf(position);
  const head = [diagram(game), "", formatPosition(position)];
  const seat = (name: string): string => (name === "south" ? "South" : "North");
  if (!position.turn)
    return [...head, winner === "draw" ? "The game is drawn." : `${seat(winner ?? "")} has won.`].join("\n");
  const moves = legalMoves(game);
  if (ms === 0) return [...head, `${seat(position.turn)} to move: ${moves.join(" ")}`].join("\n");

  const values = valuesOfMoves(analyst, { game, ms });
  const best = Math.max(...values.map(({ value }) => value));
  const rows = values.map(
    (each) =>
      `  ${each.move}  ${margin(each).padStart(6)}  ${each.exact ? "proven" : "estimated"}${each.value === best ? "  <- best" : ""}`,
  );
  return [
    ...head,
    `${seat(position.turn)} to move. The final margin after each move, with best play:`,
    ...rows,
  ].join("\n");
}

function reviewLines(game: Game, ms: number, analyst: Analyst): string[] {
  const moves = formatMoves(game);
  // A given position may be from the middle of a game, so "first player" in the output means whoever sits
  // South in it, even if North is to move.
  const sign = firstSeat(game) === "south" ? 1 : -1;
  const rows = reviewMoves(analyst, { game, ms }).map(({ after, best, cost, proven }, index) => {
    const row = `${String(index + 1).padStart(4)}. ${moves.charAt(index)}  ${margin({ value: sign * after, exact: proven }).padStart(6)}`;
    return `${row}  ${proven ? "proven" : "estimated"}${cost > 0 ? `  ${best} was better by ${cost}` : ""}`;
  });
  return ["The first player's final margin after each move, with best play:", ...rows, ""];
}

function margin({ value, exact }: Value): string {
  return `${value > 0 ? "+" : ""}${exact ? value : value.toFixed(1)}`;
}

function diagram({ position: { pits } }: Game): string {
  const cells = (houses: readonly Pit[], show: (pit: Pit) => unknown): string =>
    houses.map((house) => String(show(house)).padStart(4)).join("");
  const count = (pit: Pit): number => seedsIn(pits, pit);
  const north = HOUSES.north.toReversed();
  return [
    `    ${cells(north, letterOf)}`,
    `   g${cells(north, count)}       North`,
    `${cells([STORE.north], count)}${" ".repeat(24)}${cells([STORE.south], count)}`,
    `    ${cells(HOUSES.south, count)}   G   South`,
    `    ${cells(HOUSES.south, letterOf)}`,
  ].join("\n");
}
