import { SNOWFLAKE } from "./samples.js";

export function* longest(views, render) {
  const timeZone = "America/Argentina/Buenos_Aires";
  const on = { puzzle: true, votes: true, recap: true, arena: true, seasonLength: "quarter" };
  const off = { puzzle: false, votes: false, recap: false, arena: false, seasonLength: null };
  const unused = { morningAt: null, eveningAt: null, puzzleDay: 0, seasonEndsAt: null, podiumId: null };
  const obstacle = { kind: "no-bot", applicationId: SNOWFLAKE };
  for (const state of [
    { ...on, running: true, activeAt: render.now },
    { ...on, running: true, activeAt: 0 },
    { ...on, running: false },
    { ...off, running: false },
  ]) {
    const programme = { ...unused, ...state, channelId: SNOWFLAKE, timeZone };
    yield views.programmeView(render, { programme, hereId: "1", obstacle, disallowed: true });
  }
  yield views.programmeZoneView(render, timeZone, {
    typed: "_".repeat(60),
    zones: Intl.supportedValuesOf("timeZone"),
  });
}
