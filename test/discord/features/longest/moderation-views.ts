import { DETAILS, finished, many, NAME, recordOf, SNOWFLAKE, states } from "./samples.js";

const ZONE = "UTC-9:30";
const menuOf = (record) => many(25, (index) => ({ ...record, id: String(index).padStart(12, "0") }));

export async function* longest(views, render) {
  // Names that differ are not shortened.
  const secondDetails = { ...DETAILS, name: `*${NAME}` };
  const game = { ...finished, secondDetails, startedAt: 1e12, outcome: "draw", endReason: "forfeit" };
  const [running, rated] = [menuOf(recordOf(states.at(-2))), menuOf(game)];
  const paged = { playerId: SNOWFLAKE, page: 5000, pages: 9999 };
  const entry = { moderatorName: NAME, playerName: NAME, detail: "1000", at: 2e12, game };
  const more = { running: true, rated: true, log: true };
  for (const action of ["void", "void-all"]) {
    const entries = many(5, () => ({ ...entry, action }));
    yield views.moderationLogView(render, { ...paged, entries });
    const panel = { season: 1, running, rated, log: entries.slice(0, 3), more, recomputing: true };
    for (const subject of [null, { id: SNOWFLAKE, barred: true }])
      yield views.moderationView(render, { ...panel, subject }, ZONE);
  }
  const months = many(40, (index) => ({ at: 2e12 - index * 27e8, page: 0 }));
  yield views.moderatedGamesView(render, { ...paged, kind: "rated", records: rated, months }, ZONE);
  const bars = many(1000, (index) => ({
    ...DETAILS,
    key: String(index),
    playerId: String(index),
    since: 2e12,
  }));
  yield views.barredView(render, bars, 99);
}
