import { finished, many, NAME, PICTURE, post } from "./samples.js";

export async function* longest(views, render) {
  const ids = [finished.firstId, finished.secondId, ...many(11, String)];
  const lead = (from) => ({ ids: ids.slice(from, from + 3), value: 1000 });
  const rated = (index) => ({ playerId: ids[index], before: 2222.2 });
  const tournaments = many(4, () => ({ ...post, name: NAME + NAME, startsAt: 2e12 }));
  for (const [outcome, picture, beaten, drama] of [
    ["first", PICTURE, [4, 5], { chain: 17 }],
    ["second", null, [], { capture: 20 }],
    ["draw", PICTURE, [], { leadChanges: 20 }],
  ]) {
    const recap = {
      ...{ monday: 23_000, winners: lead(2), climbers: lead(5), solvers: 10_000, serverStreak: 1000 },
      credits: ids.map((id) => ({ id, name: NAME, username: "_".repeat(16) })),
      upset: { winner: rated(8), loser: rated(9) },
      best: { record: { ...finished, outcome }, drama },
      streaks: ids.slice(10).map((playerId) => ({ playerId, days: 1000 })),
      votes: { level: 6, voters: 10_000, beaten },
    };
    yield views.recapView(render, recap, { tournaments, arenaAt: 2e12, seasonEndsAt: 2e12 }, picture);
  }
}
