import { TIME_CAUSES } from "../../../../src/club/times/problem.js";
import { ID, many, SNOWFLAKE } from "./samples.js";

export function* longest(views, render) {
  const zone = "America/Argentina/Rio_Gallegos";
  const meanings = many(16, () => ({
    at: 2e12,
    zone,
    weekly: true,
    text: `2033-05-18 00:33:20 -03:00 ${zone}`,
  }));
  yield views.zoneView(render, null, 2e12);
  for (const zones of [[], Intl.supportedValuesOf("timeZone")])
    yield views.zoneView(render, "UTC+5:45", 2e12, { typed: "*".repeat(100), zones });
  yield views.zoneFormView(render, `draft-zone-type:${ID}`);
  yield views.zoneQuestionView(render, ID, 2e12);
  yield views.zoneQuestionView(render, ID, 2e12, { typed: "*".repeat(100), zones: [zone] });
  yield views.preferencesView(
    render,
    { language: null, textMode: true, alerts: "dm", listedGlobally: false, timeZone: zone },
    many(50, () => SNOWFLAKE),
    1,
    2e12,
  );
  for (const cause of TIME_CAUSES) {
    yield views.startProblemView(render, "*".repeat(6000), { cause, meanings });
    yield views.startQuestionView(render, ID, "*".repeat(6000), { cause, meanings }, 2e12 - 7e6);
    yield views.startProblemView(render, "*".repeat(6000), { cause, meanings: [] });
  }
}
