import { describe, expect, it } from "vitest";
import { DAY } from "../../src/club/club.js";
import { leaderboard } from "../../src/club/ratings/leaderboard.js";
import { ageStandings } from "../../src/club/ratings/ranking.js";
import { championsOf, medalsOf, podiumOf } from "../../src/club/ratings/seasons.js";
import { migrate } from "../../src/db/migrations.js";
import { connect } from "../../src/db/open.js";
import { seasons, standings } from "../../src/db/schema.js";
import { loadDump, releaseFile } from "../support/releases.js";
import { freshStorage } from "../support/storage.js";

async function upgraded(version, check) {
  const storage = await freshStorage();
  await loadDump(storage, releaseFile(version, "database.sql.gz"));
  const { db, close } = await connect(storage);
  const { stoppedAt } = JSON.parse(releaseFile(version, "discord.json.gz"));
  await migrate(db);
  await check({ db, now: () => stoppedAt }).finally(close);
}

describe("places after an upgrade", () => {
  it("stay as they were in a season that release 0.2.0 finished, where one game made a champion", () =>
    upgraded("0.2.0", async ({ db, now }) => {
      const [{ pool }] = await db.select().from(seasons);
      for (const later of [0, 400 * DAY]) {
        const club = { db, now: () => now() + later };
        await ageStandings(club);
        const { entries } = await podiumOf(club, pool, 1);
        expect(entries).toMatchObject([
          { rank: 1, name: "Zoe the Great", won: 1, lost: 0 },
          { rank: 2 },
          { rank: 2 },
        ]);
        expect(await championsOf(db, pool)).toEqual([entries[0].playerId]);
        for (const { playerId, rank } of entries)
          expect(await medalsOf(db, pool, playerId)).toEqual([{ season: 1, rank }]);
      }
    }));

  it.each(["0.1.0", "0.2.0"])("have to be earned on the ladders that release %s left running", (version) =>
    upgraded(version, async (club) => {
      const rows = await club.db.select().from(standings);
      const serverIds = new Set(rows.map(({ pool }) => pool).filter((pool) => pool !== "global"));
      const listed = async (kind) => {
        const entries = [];
        for (const serverId of serverIds)
          entries.push(...(await leaderboard(club, { serverId, kind, season: 0, page: 0 }, "0")).entries);
        expect(entries).not.toEqual([]);
        return entries;
      };
      for (const { rank, won, drawn, lost } of await listed("rating"))
        expect(rank !== null).toBe(won + drawn + lost >= 5);
      for (const kind of ["week", "month"])
        for (const { rank, score } of await listed(kind)) expect(rank !== null).toBe(score > 0);
    }),
  );
});
