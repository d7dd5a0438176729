import { and, isNull, ne } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { ratingChanges, standings } from "../../src/db/schema.js";
import { useBot } from "../support/harness.js";
import { loadDump, releaseFile } from "../support/releases.js";

describe("the ratings of release 0.1.0", () => {
  const bot = useBot({
    prepare(harness, storage) {
      harness.time = JSON.parse(releaseFile("0.1.0", "discord.json.gz")).stoppedAt;
      return loadDump(storage, releaseFile("0.1.0", "database.sql.gz"));
    },
  });

  it("are made ready for voiding after an upgrade, and do not change", async () => {
    const inServers = ne(ratingChanges.pool, "global");
    const stored = () =>
      bot.db.select().from(standings).orderBy(standings.playerId, standings.pool, standings.period);
    const before = await stored();
    await bot.settle();
    expect(await bot.db.$count(ratingChanges, inServers)).toBeGreaterThan(0);
    expect(await bot.db.$count(ratingChanges, and(inServers, isNull(ratingChanges.deviation)))).toBe(0);
    // Another version of Node may round the last digit differently.
    const roughly = ({ score, deviation, volatility, ...rest }) => ({
      ...rest,
      score: expect.closeTo(score, 6),
      deviation: expect.closeTo(deviation, 6),
      volatility: expect.closeTo(volatility, 6),
    });
    expect(await stored()).toEqual(before.map(roughly));
  });
});
