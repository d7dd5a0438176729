import { END_REASONS } from "../../../../src/db/schema.js";
import { finished, many, recordOf, SNOWFLAKE, states } from "./samples.js";

export function* longest(views, render) {
  const offers = { drawOfferBy: "second", takebackBy: "second" };
  const records = many(30, () => ({
    ...recordOf(states[0]),
    ...offers,
    format: "league",
    unshownSince: null,
  }));
  yield views.leagueReminderView(render, SNOWFLAKE, records, SNOWFLAKE);
  for (const endReason of END_REASONS)
    yield views.boardView(render, { ...finished, endReason, format: "arena" });
}
