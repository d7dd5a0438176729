import { formatMoves } from "../../../../src/kalah/notation.js";
import { states } from "./samples.js";

export async function* longest(views, render) {
  const line = formatMoves(states.at(-1)).slice(10);
  const lines = { played: line, better: line, proven: true };
  const nameOf = () => `**${"W".repeat(32)}**`;
  for (const step of [0, 9, 999])
    yield views.showMeView(render, {
      game: states[10],
      lines,
      nameOf,
      step,
      idOf: (to) => `x:${to}`,
      rows: [],
    });
}
