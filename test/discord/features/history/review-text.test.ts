import { expect, it } from "vitest";
import { chartSummary, leadsOf } from "../../../../src/discord/features/history/review-text.js";
import { Analyst } from "../../../../src/engine/analyst.js";
import { Budget } from "../../../../src/engine/budget.js";
import { reviewMoves } from "../../../../src/engine/review.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { gameOf } from "../../../support/games.js";
import { recordOf } from "../longest/samples.js";

function reviewed(game) {
  const budget = new Budget((nodes) => nodes / 1000);
  const moves = reviewMoves(new Analyst(new Map(), budget), { game, ms: 200 }, () => budget.now());
  return [recordOf(game), { moves, withheld: [] }];
}

it("ends the chart at the board's score, from where the rest is forced", () => {
  const leads = leadsOf(...reviewed(gameOf({}, "start", "CDbdAcBafDEfdbAfaCbFaBe")), "second");
  expect(leads.slice(-2)).toEqual(Array(2).fill({ value: 15, exact: true }));
});

it("says that one player was always ahead", () => {
  const game = gameOf({}, "0,0,1,0,0,2/24/0,0,9,0,0,1/11 S", "F");
  const summary = chartSummary({ t: TRANSLATORS.en }, ...reviewed(game));
  expect(summary).toMatch(/^With best play: .* was ahead throughout\.$/);
});
