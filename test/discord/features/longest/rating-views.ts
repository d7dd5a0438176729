import { DETAILS, many, NAME, SNOWFLAKE } from "./samples.js";

export async function* longest(views, render) {
  const entry = {
    playerId: SNOWFLAKE,
    username: DETAILS.username,
    name: NAME,
    rank: 100_000,
    score: 1500,
    period: "season-1",
    established: false,
    won: 10_000,
    drawn: 10_000,
    lost: 10_000,
  };
  const entries = many(10, (index) => ({ ...entry, playerId: String(index) }));
  const unranked = { ...entry, rank: null, listed: true, idle: true };
  const board = { serverId: SNOWFLAKE, kind: "rating", season: 2, seasons: 3, page: 5, pages: 9999, entries };
  const asker = { name: NAME, listedGlobally: true };
  for (const own of [entry, unranked, { ...unranked, barred: true }, null])
    yield views.leaderboardView(render, { ...board, own, recomputing: true }, { inServer: true, asker });
  const waiting = { ...entry, rank: null, listed: true, shortGames: 30_000 };
  const mixed = [entry, ...many(9, (index) => ({ ...waiting, playerId: String(index) }))];
  for (const season of [2, 3])
    yield views.leaderboardView(
      render,
      { ...board, season, entries: mixed, own: waiting },
      { inServer: true, asker },
    );
  const winners = entries.map((each) => ({ ...each, rank: 1 }));
  for (const champions of [[], many(100, () => entry)])
    yield views.seasonPodiumView(render, {
      season: 999_998,
      entries: winners,
      champions,
      moreTied: true,
      recomputing: true,
    });
  const standing = { ...unranked, streak: 10_000, bestStreak: 10_000 };
  const profile = {
    server: standing,
    global: standing,
    puzzles: standing,
    medals: many(100, (season) => ({ season, rank: 1 })),
    trophies: [1000, 1000, 1000],
    bestLevel: 6,
    milestones: ["level", "chain", "comeback"],
    streak: { days: 10_000, best: 10_000 },
    record: entry,
    chart: [1500, 1723],
  };
  for (const isViewer of [true, false])
    yield views.profileView(render, { id: SNOWFLAKE, name: NAME, isViewer }, { ...profile, blocked: true });
  yield views.privacyView(render);
  yield views.dataKeptView(render);
  yield views.dataStaysView(render);
  yield views.deleteQuestionView(render);
  yield views.dataDeletedView(render);
}
