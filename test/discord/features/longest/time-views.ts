import { TIME_CAUSES } from "../../../../src/club/times/problem.js";
import { many } from "./samples.js";

export function* longest(views, render) {
  const zone = "America/Argentina/Rio_Gallegos";
  const meanings = many(16, () => ({ at: 2e12, zone, text: `2033-05-18 00:33:20 -03:00 ${zone}` }));
  for (const cause of TIME_CAUSES) {
    yield views.startProblemView(render, "*".repeat(6000), { cause, meanings }, false);
    yield views.startProblemView(render, "*".repeat(6000), { cause, meanings: [] }, true);
  }
}
