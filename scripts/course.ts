// Writes assets/course.json: best play after every move that a learner can make on a page that asks for a win.
import { writeFileSync } from "node:fs";
import { COURSE_FILE, type LinesByMove } from "../src/club/course/best-play.js";
import { PAGES } from "../src/club/course/lessons.js";
import { Analyst } from "../src/engine/analyst.js";
import { findLines } from "../src/engine/lines.js";
import { winnerOf } from "../src/kalah/ending.js";
import { type Game, legalMoves, playAll } from "../src/kalah/game.js";
import { formatPosition } from "../src/kalah/notation.js";

const analyst = new Analyst(new Map());
const found: Record<string, LinesByMove> = {};

function visit(game: Game): void {
  const key = formatPosition(game.position);
  if (!game.position.turn || found[key]) return;
  const lines = legalMoves(game).map((move): [string, string] => {
    const { played, proven } = findLines(analyst, { game, played: move, better: move, ms: 60_000 });
    if (!proven) throw new Error(`${move} was not proven in ${key}.`);
    return [move, played];
  });
  found[key] = Object.fromEntries(lines);
  for (const [, line] of lines) {
    // The learner is South, whose moves are capitals.
    const [moveAndReply = ""] = /^[A-F][a-f]*/.exec(line) ?? [];
    if (winnerOf(playAll(game, line).position) === "south") visit(playAll(game, moveAndReply));
  }
}

for (const { goal, start } of PAGES) if (goal.kind === "win") visit(start);
writeFileSync(COURSE_FILE, JSON.stringify(found));
