import { eq, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY } from "../../../../src/club/club.js";
import { replayRatings } from "../../../../src/club/ratings/recompute.js";
import { newStanding, saveStandings } from "../../../../src/club/ratings/standings.js";
import { rowsOf } from "../../../../src/db/database.js";
import { players, ratingChanges } from "../../../../src/db/schema.js";
import { seededRandom } from "../../../../src/engine/random.js";
import { privateTo, useBot } from "../../../support/harness.js";

const bot = useBot();

describe("ratings", () => {
  it("gives the first mover less for a win than the second", async () => {
    const [first, second] = [bot.server(), bot.server()];
    const gain = (board) => Number(/\(\+(\d+)\)/.exec(board.content)[1]);
    const asSecond = await bot.resign(second.one, await bot.play(second, await bot.game(second), "Aa"));
    expect(gain(await bot.win(first))).toBeLessThan(gain(asSecond));
  });

  it("rates at most five games a day between two players, across servers, and says so", async () => {
    const table = bot.server();
    await table.one.click(await bot.game(table), "Abort");
    for (let game = 0; game < 5; game++) expect((await bot.win(table)).content).toContain("📈");
    const { channel } = bot.server();
    const sixth = await bot.win({ one: table.one.in(channel), two: table.two.in(channel) });
    expect(sixth.content).toContain("Unrated: these two have had their 5 rated games");
    expect(sixth.content).not.toContain("📈");
    await bot.pass(DAY);
    expect((await bot.win(table)).content).toContain("📈");
  });

  it("rates games that share players and end together, each once", async () => {
    const { guildId, one, two, three } = bot.server();
    const tables = [
      { one, two },
      { one: two, two: three },
      { one: three, two: one },
      { one: two, two: one },
    ];
    const confirmations = [];
    for (const table of tables)
      confirmations.push(await table.two.click(await bot.play(table, await bot.game(table), "Aa"), "Resign"));
    await Promise.all(
      confirmations.map((confirmation, index) => tables[index].two.click(confirmation, "Resign")),
    );
    // The ratings depend on which game ends first, so compare them with a replay in the recorded order.
    const recorded = await bot.db
      .select()
      .from(ratingChanges)
      .where(eq(ratingChanges.pool, guildId))
      .orderBy(ratingChanges.id);
    const replayed = replayRatings(recorded);
    expect(recorded).toHaveLength(8);
    expect(recorded).toEqual(replayed.changes);
    const { content } = await one.type("/kalah leaderboard");
    const ratingOf = ({ id }) => Math.round(replayed.standings.get(id).score);
    expect(content).toContain(`**One** ${ratingOf(one)}? · 1-0-2`);
    expect(content).toContain(`**Two** ${ratingOf(two)}? · 2-0-1`);
    expect(content).toContain(`**Three** ${ratingOf(three)}? · 1-0-1`);
  });
});

describe("the leaderboard", () => {
  it("lists globally only those who opt in", async () => {
    const table = bot.server();
    await bot.win(table);
    const global = await table.one.type("/kalah leaderboard scope:global");
    expect(global.content).toMatch(/Nobody is listed.*You are not listed/s);
    expect((await table.two.type(`/kalah profile user:${table.one.id}`)).content).not.toContain("Global");
    const panel = await table.one.click(global, "List me globally");
    expect((await table.two.type("/kalah leaderboard scope:global")).content).toMatch(
      /🥇 \*\*One\*\*[^🥈]*$/u,
    );
    await table.one.click(panel, "Unlist me globally");
    expect((await table.two.type("/kalah leaderboard scope:global")).content).toContain("Nobody is listed");
  });

  it("pages through ties and crowded score bands in order, and shows the viewer's rank", async () => {
    const { guildId, one, two } = bot.server();
    const random = seededRandom(7);
    const rows = Array.from({ length: 47 }, (_, index) => ({
      ...newStanding(
        { pool: guildId, period: "season-1" },
        index ? `${guildId}${index}` : one.id,
        bot.time,
        1500 + Math.floor(random() * 24) / 4,
      ),
      listed: true,
    }));
    await bot.db
      .insert(players)
      .values(rows.map(({ playerId }, index) => ({ id: playerId, name: `P${index}` })));
    await saveStandings(bot.db, rows);
    const rankOf = ({ score }) => rows.filter((row) => row.score > score).length + 1;
    const message = await one.type("/kalah leaderboard");
    expect(message.content).toContain(`**P0**: place ${rankOf(rows[0])} ·`);
    const seen = [];
    for (let page = 1; page <= 5; page++) {
      expect(message.content).toContain(`Page ${page} of 5`);
      for (const [, medal, number, index] of message.content.matchAll(
        /^(?:(🥇|🥈|🥉)|`\s?(\d+)`) \*\*P(\d+)\*\*/gmu,
      )) {
        seen.push([Number(index), Number(number ?? ["🥇", "🥈", "🥉"].indexOf(medal) + 1)]);
      }
      if (page < 5) await one.click(message, "Next");
    }
    expect(seen.toSorted(([a], [b]) => a - b)).toEqual(rows.map((row, index) => [index, rankOf(row)]));
    expect(seen.map(([, rank]) => rank)).toEqual(rows.map(rankOf).sort((a, b) => a - b));
    expect(await two.click(message, "Back")).toMatchObject(privateTo(two, /not on this board.*Page 4 of 5/s));
    expect((await one.type("/kalah leaderboard page:999")).content).toContain("Page 5 of 5");
  });

  it("counts points for the week and the month", async () => {
    const table = bot.server();
    await bot.win(table);
    expect((await table.one.type("/kalah leaderboard board:week")).content).toContain("🥇 **One** 1 · 1-0-0");
    await bot.pass(7 * DAY);
    await bot.win(table);
    const week = await table.one.type("/kalah leaderboard board:week");
    expect(week.content).toContain("🥇 **One** 1 · 1-0-0");
    expect((await table.one.click(week, "This month")).content).toContain("🥇 **One** 2 · 2-0-0");
  });

  it("keeps the score bands equal to a count of the standings", async () => {
    const counted = sql`select pool, period, floor(score)::int as band, count(*)::int as players from standings where listed group by 1, 2, 3 order by 1, 2, 3`;
    const kept = await rowsOf(bot.db, sql`select * from score_bands where players <> 0 order by 1, 2, 3`);
    expect(kept).not.toEqual([]);
    expect(kept).toEqual(await rowsOf(bot.db, counted));
  });
});

describe("a profile", () => {
  it("shows the rating, a chart, the streak and the record between two people", async () => {
    const table = bot.server();
    expect((await table.one.type("/kalah profile")).content).toContain("No rated games");
    await bot.win(table);
    await bot.win(table);
    const profile = await table.two.type(`/kalah profile user:${table.one.id}`);
    expect(profile.content).toMatch(
      /place 1 · 2-0-0\nWinning streak: 2 \(best 2\)\nYour record against them: 0-0-2/,
    );
    expect(profile.files).toMatchObject([
      { name: "rating.png", base64: expect.stringMatching(/^iVBORw0KGgo/) },
    ]);
  });
});
