import { studyOf } from "../../../../src/club/study/study.js";
import { formatMoves } from "../../../../src/kalah/notation.js";
import { recordOf, states } from "./samples.js";

export async function* longest(views, render) {
  const [game, line] = [states[10], formatMoves(states.at(-1)).slice(10)];
  const lines = { played: line, better: line, proven: false };
  const study = studyOf(states.at(-1), "north", 11);
  const comment = { about: "mistake", game, lines, guess: true };
  yield views.hintLinesView(render, recordOf(game), lines, 999);
  yield views.commentView(render, study, comment, 999);
  yield views.studyView(render, { study, game: states[11], values: null, comment, choices: [] });
}
