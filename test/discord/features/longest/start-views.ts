import { DEFAULT_RULES } from "../../../../src/kalah/rules.js";
import { dealtStart } from "../../../../src/kalah/setup.js";
import { NAME, post, recordOf, rules, SNOWFLAKE, states } from "./samples.js";

const avalanche = { ...rules, capture: "avalanche", ending: "either-empty", opening: "free" };
const dealt = dealtStart([10, 10, 10, 10, 1, 1]);

const STARTS = [
  { rules, startPosition: { pits: [10, 10, 10, 1, 1, 0, 10, 10, 10, 10, 1, 1, 0, 10], turn: "north" } },
  { rules: avalanche, startPosition: { ...dealt, turn: "north" } },
  { rules: avalanche, startPosition: null, deal: "new", headStart: -24 },
  { rules: avalanche, startPosition: dealt, deal: "return", headStart: 24 },
  { rules: DEFAULT_RULES, startPosition: null, deal: "new" },
  { rules, startPosition: null, headStart: 24 },
];

export function* longest(views, render) {
  const challenge = {
    ...post,
    ...{ state: "open", first: "me", rated: false, matchLength: 4, createdAt: 2e12, dueAt: 2e12 },
    ...{ challengerId: "8".repeat(20), challengerName: NAME, challengerUsername: "_".repeat(32) },
    ...{ opponentId: SNOWFLAKE, opponentName: NAME, opponentUsername: "_".repeat(32) },
    series: { first: 100.5, second: 100.5 },
  };
  for (const start of STARTS) {
    yield views.termsView(render, { ...post, ...start });
    yield views.allTermsView(render, { ...post, ...start });
    yield views.challengeView(render, { ...challenge, ...start });
    yield views.offeredPositionView(render, { ...challenge, ...start, opponentId: null });
    yield views.boardView(render, { ...recordOf(states[2]), ...start, stakes: "casual" });
  }
}
