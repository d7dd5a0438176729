import { sql } from "drizzle-orm";
import { expect, it } from "vitest";
import { DAY } from "../../../src/club/club.js";
import { leaderboard } from "../../../src/club/ratings/leaderboard.js";
import { withPlace } from "../../../src/club/ratings/places.js";
import { ageStandings } from "../../../src/club/ratings/ranking.js";
import { championsOf } from "../../../src/club/ratings/seasons.js";
import { agedTo } from "../../../src/club/ratings/standings.js";
import { migrate } from "../../../src/db/migrations.js";
import { connect } from "../../../src/db/open.js";
import { standings } from "../../../src/db/schema.js";
import { loadDump } from "../../support/releases.js";
import { freshStorage } from "../../support/storage.js";

const BEFORE_TIERS = 8;
const NOW = Date.parse("2030-05-01T00:00:00Z");

/** Season 1 ended a year ago. In each season, "gone" last played long before the others. */
const OLD_ROWS = `
  insert into players (id, name) select id, id from unnest('{newcomer,veteran,rusty,gone,barred}'::text[]) id;
  insert into servers (id, shard_key, locale, season) values ('1', 0, 'en-US', 2);
  insert into bars values ('1', 'barred');
  insert into moderation_log (server_id, moderator_id, action, detail, at) values ('1', 'veteran', 'season', '2', '2029-05-01Z');
  insert into standings select '1', period, id, score, deviation, 0.09, won, 0, 2, 1, 1, true, at::timestamptz - days * interval '24 hours'
    from (values ('season-1', '2029-05-01Z'), ('season-2', '2030-05-01Z')) seasons(period, at),
      (values ('newcomer', 1723, 390, 1, 2), ('veteran', 1600, 60, 1, 30), ('rusty', 1650, 108, 30, 3), ('gone', 1550, 50, 100, 40),
        ('barred', 1500, 60, 1, 30)) people(id, score, deviation, days, won);
  insert into standings select pool, 'puzzles', player_id, score, deviation, volatility, won, drawn, lost, 1, 1, true, played_at
    from standings where period = 'season-2'`;

it("ranks the standings of an older database, and leaves its finished seasons as they were", async () => {
  const storage = await freshStorage();
  await loadDump(storage, "");
  const { db, close } = await connect(storage);
  await migrate(db, BEFORE_TIERS);
  for (const statement of OLD_ROWS.split(";")) await db.execute(sql.raw(statement));
  await migrate(db);
  for (const row of (await db.select().from(standings)).filter(({ period }) => period !== "season-1"))
    expect(row).toEqual(agedTo(withPlace(row), row.playedAt));

  const table = async (season, now) => {
    const club = { db, now: () => now };
    await ageStandings(club);
    const { entries } = await leaderboard(club, { serverId: "1", kind: "rating", season, page: 0 }, "0");
    return entries.map(({ rank, name, established }) => `${rank} ${name}${established ? "" : "?"}`);
  };
  expect(await table(2, NOW)).toEqual(["1 rusty", "2 veteran", "null newcomer?"]);
  expect(await table(1, NOW + 500 * DAY)).toEqual([
    "1 veteran",
    "2 gone",
    "3 barred",
    "4 newcomer?",
    "5 rusty?",
  ]);
  expect(await championsOf(db, "1")).toEqual(["veteran"]);
  await close();
});
