import { END_REASONS } from "../../../../src/db/schema.js";
import { finished, many, recordOf, SNOWFLAKE, states } from "./samples.js";

export function* longest(views, render) {
  const offers = { drawOfferBy: "second", takebackBy: "second" };
  const records = many(30, () => ({
    ...recordOf(states[0]),
    ...offers,
    format: "league",
    pauseReason: null,
  }));
  const ending = records.map((record) => ({ ...record, eventEndsAt: record.deadline + 1 }));
  const league = { id: finished.id, name: "*".repeat(100), serverId: SNOWFLAKE };
  const elsewhere = many(12, () => ({ ...league, serverId: "1" }));
  for (const listed of [records, ending])
    for (const here of [0, 1, 2]) {
      const absences = [...many(here, (index) => ({ ...league, id: `${league.id}${index}` })), ...elsewhere];
      yield views.leagueReminderView(render, SNOWFLAKE, { records: listed, absences }, SNOWFLAKE);
    }
  yield views.boardView(render, ending[0]);
  const inArena = { format: "arena", tournamentId: finished.id, eventEndsAt: 1 };
  for (const stakes of ["rated", "casual"])
    yield views.boardView(render, { ...ending[0], ...inArena, stakes });
  yield views.boardView(render, { ...finished, ...inArena, endReason: "adjudicated" });
  for (const endReason of END_REASONS)
    yield views.boardView(render, { ...finished, endReason, format: "arena" });
}
