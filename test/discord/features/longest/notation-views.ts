import { DEFAULT_RULES } from "../../../../src/kalah/rules.js";
import { parseGame } from "../../../../src/kalah/typed-game.js";

export async function* longest(views, render) {
  const wild = "@everyone_".repeat(100);
  for (const text of [
    "CC",
    "7",
    "C 1",
    "9".repeat(999),
    "4 4 4 4 4 4",
    `4,4,4,4,4,4/${wild}/4,4,4,4,4,4/0 S`,
  ])
    yield views.notationProblemView(render, parseGame(DEFAULT_RULES, text).error);
}
