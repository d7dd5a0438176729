import { BATCH } from "../../../../src/club/notifications/mailings.js";
import { EDIT_FIELDS } from "../../../../src/club/tournaments/edits.js";
import { CHANGES, TOURNAMENT_NOTICES } from "../../../../src/club/tournaments/notices.js";
import { tournamentOf } from "../../../../src/club/tournaments/record.js";
import { newTournamentRow } from "../../../../src/club/tournaments/tournaments.js";
import { DETAILS, ID, many, NAME, post, SNOWFLAKE } from "./samples.js";

const NOW = 2e12;
const entrants = many(128, (index) => ({
  playerId: `${SNOWFLAKE.slice(3)}${String(index).padStart(3, "0")}`,
  ...{
    name: NAME,
    username: DETAILS.username,
    status: "playing",
    statusAt: 0,
    late: false,
    answeredAt: null,
  },
}));

function sample(change) {
  const given = {
    ...{ ...post, format: "arena", name: NAME + NAME, description: "@".repeat(200), lengthMs: 2e10 - 1000 },
    ...{ startsAt: NOW, weekly: true, weeklyFrom: NOW, timeZone: "America/Argentina/Rio_Gallegos" },
    ...{ holdReason: "boards", cancelReason: "channel", seriesEnd: "channel", ...change },
  };
  const parts = { language: null, entrants, excludedIds: [], games: [], byes: [] };
  return tournamentOf(newTournamentRow(given, NOW), parts);
}

const [open, byHand, running] = [{}, { startsAt: null }, { state: "running" }].map(sample);

export function* longest(views, given) {
  const render = { ...given, language: "pt-BR" };
  for (const tournament of [open, byHand, running]) {
    yield views.manageView(render, tournament, render.t("organise.removed"));
    yield views.manageView(render, tournament, render.t("organise.series.kept"));
    yield views.editFormView(render, tournament);
    yield views.removeQuestionView(render, tournament, entrants[0]);
    yield views.callOffQuestionView(render, tournament, NOW);
  }
  yield views.removableView(render, open, 2);
  const cause = many(20, () => "x".repeat(90)).join("\n");
  const refusals = EDIT_FIELDS.map((field) => ({ field, typed: "@".repeat(200), cause }));
  yield views.refusedEditView(render, ID, `edited${`:${ID}`.repeat(6)}`, EDIT_FIELDS, refusals);
  for (const kinds of [CHANGES, ...TOURNAMENT_NOTICES.map((kind) => [kind])])
    for (const [way, size] of Object.entries(BATCH))
      yield views.entrantNoticeView(render, open, { kinds, way, notices: entrants.slice(0, size) }, NOW, NOW);
}
