import { eq, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY } from "../../../../src/club/club.js";
import { weekPeriod } from "../../../../src/club/ladders.js";
import { replayRatings } from "../../../../src/club/ratings/recompute.js";
import { newStanding, saveStandings } from "../../../../src/club/ratings/standings.js";
import { rowsOf } from "../../../../src/db/database.js";
import {
  ESTABLISHED_BANDS,
  games,
  isRanked,
  players,
  ratingChanges,
  standings,
} from "../../../../src/db/schema.js";
import { seededRandom } from "../../../../src/engine/random.js";
import { read } from "../../../support/figures.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { ratingHelpers } from "./support.js";

const bot = useBot();
const { seat, winAfter, winFive } = ratingHelpers(bot);
const ladder = async ({ manager }, options = "") => read(await manager.type(`/kalah leaderboard ${options}`));

async function voidGame({ manager }, board) {
  await manager.send(await manager.type("/kalah moderate"), `mod-void-sure:${gameIdOf(board)}`);
  await bot.settle();
}

describe("ratings", () => {
  it("gives the first mover less for a win than the second", async () => {
    const [first, second] = [bot.server(), bot.server()];
    const gain = (board) => Number(/📈.*→\s(\d+)/.exec(board.content)[1]);
    const asSecond = await bot.resign(second.one, await bot.play(second, await bot.game(second), "Aa"));
    expect(gain(await bot.win(first))).toBeLessThan(gain(asSecond));
  });

  it("rates at most five games a day between two players, across servers, and says so", async () => {
    const table = bot.server();
    await table.one.click(await bot.game(table), "Quit game");
    for (let game = 0; game < 5; game++) expect(read(await bot.win(table))).toContain("📈");
    const { channel } = bot.server();
    const sixth = await bot.win({ one: table.one.in(channel), two: table.two.in(channel) });
    expect(read(sixth)).toContain("Unrated: these two have had their 5 rated games");
    expect(read(sixth)).not.toContain("📈");
    await bot.pass(DAY);
    expect(read(await bot.win(table))).toContain("📈");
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
      confirmations.push(await table.two.more(await bot.play(table, await bot.game(table), "Aa"), "Resign"));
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
    for (const [player, record] of [
      [one, "Won 1 · Lost 2"],
      [two, "Won 2 · Lost 1"],
      [three, "Won 1 · Lost 1"],
    ]) {
      const rating = Math.round(replayed.standings.get(player.id).score);
      expect(read(await player.type("/kalah profile"))).toContain(`**${rating}?** · ${record}`);
    }
  });
});

describe("the leaderboard", () => {
  it("lists globally only those who opt in", async () => {
    const table = bot.server();
    await winFive(table);
    const global = await table.one.type("/kalah leaderboard scope:global");
    expect(read(global)).toMatch(/Nobody is listed.*\*\*One\*\* is not ranked: not listed globally/s);
    expect(read(await table.two.type(`/kalah profile user:${table.one.id}`))).not.toContain("Global");
    expect(await table.one.click(global, "List me globally")).toBe(global);
    expect(read(global)).toContain("🥇 **One**");
    // Somebody else's click is about them, and leaves the asker's board alone.
    expect(await table.two.click(global, "Unlist me globally")).toMatchObject(
      privateTo(table.two, /🥇 \*\*One\*\*.*\*\*Two\*\* is not ranked/s),
    );
    await table.one.click(global, "Unlist me globally");
    expect(read(await table.two.type("/kalah leaderboard scope:global"))).toContain("Nobody is listed");
  });

  it("pages through ties and crowded score bands in order, and shows the viewer's rank", async () => {
    const { guildId, channel, two } = bot.server();
    const one = bot.player("P0", channel);
    const random = seededRandom(7);
    const rows = Array.from({ length: 47 }, (_, index) => ({
      ...newStanding(
        { pool: guildId, period: "season-1" },
        index ? `${guildId}${index}` : one.id,
        bot.time,
        1500 + Math.floor(random() * 24) / 4,
      ),
      listed: true,
      established: index % 3 < 2,
    }));
    await bot.db
      .insert(players)
      .values(rows.map(({ playerId }, index) => ({ id: playerId, name: `P${index}` })));
    await saveStandings(bot.db, rows);
    const placed = rows.filter(({ established }) => established);
    const rankOf = ({ score, established }) =>
      established ? placed.filter((row) => Math.round(row.score) > Math.round(score)).length + 1 : null;
    const message = await one.type("/kalah leaderboard");
    const seen = [];
    for (let page = 1; page <= 5; page++) {
      expect(read(message)).toContain(`Page ${page} of 5`);
      const [list, below] = read(message).split("\n\n");
      expect(below?.startsWith(`**P0**: rank ${rankOf(rows[0])} ·`) ?? false).toBe(!list.includes("**P0**"));
      for (const [, medal, number, index] of list.matchAll(
        /^(?:(🥇|🥈|🥉) |`\s?(\d+)` )?\*\*P(\d+)\*\*/gmu,
      )) {
        seen.push([Number(index), Number(number ?? ["🥇", "🥈", "🥉"].indexOf(medal) + 1) || null]);
      }
      if (page < 5) await one.click(message, "Next");
    }
    expect(seen.toSorted(([a], [b]) => a - b)).toEqual(rows.map((row, index) => [index, rankOf(row)]));
    const inOrder = rows.toSorted((a, b) => b.established - a.established || b.score - a.score);
    expect(seen.map(([index]) => rows[index].score)).toEqual(inOrder.map(({ score }) => score));
    expect(seen.map(([, rank]) => rank)).toEqual(inOrder.map(rankOf));
    expect(await two.click(message, "Back")).toMatchObject(
      privateTo(two, /\*\*Two\*\* is not on this board.*Page 4 of 5/s),
    );
    expect(read(await one.type("/kalah leaderboard page:999"))).toContain("Page 5 of 5");
  });

  it("keeps a record in one piece, and offers a game only to somebody whom it would help", async () => {
    const table = bot.server();
    const empty = await table.one.type("/kalah leaderboard");
    expect(labels(await table.one.click(empty, "Find a game"))).toContain("Computer");
    const puzzles = await table.one.type("/kalah leaderboard board:puzzles");
    expect(houses(await table.one.click(puzzles, "Solve a puzzle"))).not.toEqual([]);
    const veteran = await seat(table, "Veteran", 1600, { won: 11, lost: 5 });
    const board = await veteran.type("/kalah leaderboard");
    expect(board.content).toContain("11-\u20600-\u20605");
    expect(labels(board)).not.toContain("Find a game");
  });

  it("counts points for the week and the month, and ranks whoever has scored", async () => {
    const table = bot.server();
    await winAfter(table);
    expect(read(await table.two.type("/kalah leaderboard board:week"))).toContain(
      "🥇 **One** 1 · 1-0-0\n-# A rank needs a win or a draw\n**Two** 0 · 0-0-1\n-# Points",
    );
    await bot.pass(7 * DAY);
    await winAfter(table);
    const week = await table.one.type("/kalah leaderboard board:week");
    expect(read(week)).toContain("🥇 **One** 1 · 1-0-0");
    expect(read(await table.one.click(week, "Month"))).toContain("🥇 **One** 2 · 2-0-0");
  });

  it("ranks 2 points above 1½, though both round alike", async () => {
    const table = bot.server();
    const ladderOfWeek = { pool: table.guildId, period: weekPeriod(bot.time) };
    const [ann, bob] = [await seat(table, "Ann", 1500), await seat(table, "Bob", 1500)];
    const tally = ({ id }, score) => ({
      ...newStanding(ladderOfWeek, id, bot.time, score),
      listed: true,
      established: true,
    });
    await saveStandings(bot.db, [tally(ann, 2), tally(bob, 1.5)]);
    expect(read(await bob.type("/kalah leaderboard board:week"))).toMatch(/🥇 \*\*Ann.*🥈 \*\*Bob/su);
  });

  it("lists a newcomer below those with a place until their fifth game, which time does not undo", async () => {
    const table = bot.server();
    const { one } = table;
    await seat(table, "Veteran", 1600, { won: 11, lost: 5 });
    await winAfter(table);
    expect(
      read(await one.type("/kalah leaderboard"))
        .split("\n")
        .slice(1),
    ).toEqual([
      "🥇 **Veteran** 1600 · 11-0-5",
      "-# A rank needs 5 rated games",
      "**One** 1657? · 4 more games",
      "**Two** 1343? · 4 more games",
      "-# Rating · won-drawn-lost",
    ]);
    for (let game = 1; game < 4; game++) await winAfter(table);
    expect(read(await one.type("/kalah profile"))).toContain("?** · Won 4\n-# 1 more game to get a rank");
    const fifth = await winAfter(table);
    await bot.pass(89 * DAY);
    expect(await ladder(table)).toMatch(/🥇 \*\*One\*\* \d+ · 5-0-0\n🥈 \*\*Veteran.*\n🥉 \*\*Two.*\n\n/);
    expect(read(await one.click(await bot.game(table), "More"))).toMatch(/\*\*One\*\* · rating \d+(?![\d?])/);
    await voidGame(table, fifth);
    expect(await ladder(table)).toMatch(/🥇 \*\*Veteran.*\n.*\n\*\*One\*\* \d+\? · 1 more game\n/);
  });

  it("comes with a reason if a draw between equals moves ratings, but only from an unfair start", async () => {
    for (const [options, isTold] of [
      ["", true],
      ["opening:pie", false],
    ]) {
      const table = bot.server();
      const board = await bot.play(table, await bot.game(table, options), "Aa");
      await table.one.more(board, "Offer draw");
      await table.two.click(board, "Accept draw");
      expect(read(board).includes("One side had the easier start")).toBe(isTold);
      expect(read(board).includes("➡️ **One** 1500 → 1500")).toBe(!isTold);
    }
  });

  it("gives no place and no points for short games, though they move ratings", async () => {
    const table = bot.server();
    const note = "Under 10 moves: ratings change";
    for (let game = 0; game < 4; game++) await bot.win(table);
    const short = await winAfter(table, 9);
    expect(read(short)).toContain("📈");
    expect(read(short)).toContain(note);
    expect(read(await table.one.type("/kalah leaderboard"))).toMatch(
      /\*\*One\*\* \d+\? · 5 more games.*under 10 moves earn no rank/s,
    );
    for (const board of ["week", "month"])
      expect(await ladder(table, `board:${board}`)).toContain("Nobody is here");

    expect(read(await winAfter({ one: table.one, two: table.three }))).not.toContain(note);
    await voidGame(table, short);
    expect(await ladder(table, "board:week")).toContain("🥇 **One** 1 · 1-0-0");
    expect(read(await table.one.type("/kalah leaderboard"))).toContain("? · 4 more games");
  });

  it("drops those who are idle for 90 days, also while the bot is down, until they play again", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    await bot.win(table);
    await bot.pass(90 * DAY - 1);
    expect(await ladder(table)).toContain("**One** 1657?");
    await bot.restart(1);
    await bot.settle();
    expect(read(await one.type("/kalah leaderboard"))).toMatch(
      /Nobody is here.*\*\*One\*\* is not ranked: no rated game here in 90 days/s,
    );
    expect(read(await two.type(`/kalah profile user:${one.id}`))).toContain(
      "**1657?** · Won 1\n-# Not ranked: no rated game here in 90 days",
    );
    await bot.win({ one, two: three });
    expect(await ladder(table)).toMatch(/games\n\*\*One\*\* .*\n\*\*Three\*\*.*\n\n/);
  });

  it("does not count a voided game as a return", async () => {
    const table = bot.server();
    await bot.win(table);
    await bot.pass(91 * DAY);
    await voidGame(table, await bot.win(table));
    expect(await ladder(table)).toContain("Nobody is here");
  });

  it("drops a barred player from that server's boards until the bar is lifted", async () => {
    const table = bot.server();
    const { one, manager } = table;
    const solve = async () => {
      const puzzle = await one.type("/kalah puzzle");
      while (houses(puzzle).length > 0) await one.send(puzzle, houses(puzzle)[0].custom_id);
    };
    const boards = async () => {
      const shown = [];
      for (const name of ["rating", "week", "month", "puzzles"])
        shown.push(await ladder(table, `board:${name}`));
      return shown.map((content) => content.includes("**One**"));
    };
    await winFive(table);
    const panel = await manager.click(
      await manager.type(`/kalah moderate user:${one.id}`),
      "Bar from rated play",
    );
    await solve();
    expect(await boards()).toEqual([false, false, false, false]);
    expect(read(await one.type("/kalah leaderboard"))).toMatch(
      /🥇 \*\*Two\*\*.*\*\*One\*\* is not ranked: barred from rated play here/s,
    );
    const global = await one.click(await one.type("/kalah leaderboard scope:global"), "List me globally");
    expect(read(global)).toMatch(/^\S+ \*\*One\*\* \d+ · 5-0-0$/mu);
    await manager.click(panel, "Lift the bar");
    expect(await boards()).toEqual([true, true, true, true]);
  });

  it("keeps the score bands equal to a count of the standings", async () => {
    const counted = sql`select pool, period, floor(score)::int + ${ESTABLISHED_BANDS} * established::int as band, count(*)::int as players from standings where ${isRanked(standings)} group by 1, 2, 3 order by 1, 2, 3`;
    const kept = await rowsOf(bot.db, sql`select * from score_bands where players <> 0 order by 1, 2, 3`);
    expect(kept).not.toEqual([]);
    expect(kept).toEqual(await rowsOf(bot.db, counted));
  });
});

describe("a profile", () => {
  it("shows the rating, a chart, the streak and the record between two people", async () => {
    const table = bot.server();
    expect(read(await table.one.type("/kalah profile"))).toContain("No rated games");
    await bot.win(table);
    await bot.win(table);
    const profile = await table.two.type(`/kalah profile user:${table.one.id}`);
    expect(read(profile)).toMatch(
      /Won 2\n-# 5 more games to get a rank\nYou vs them, all servers: Lost 2\nWin streak: 2 \(best 2\)/,
    );
    expect(profile.files).toMatchObject([
      { name: "rating.png", base64: expect.stringMatching(/^iVBORw0KGgo/) },
    ]);
  });

  it("has the same rating as the finished board", async () => {
    const table = bot.server();
    const board = await bot.win(table);
    expect(read(await table.one.type("/kalah profile"))).toContain("Rating **1657?**");
    expect(read(board)).toContain("**One** 1500 → 1657");
  });

  it("shows the global rating only where it says something new", async () => {
    const table = bot.server();
    await bot.win(table);
    expect(read(await table.one.type("/kalah profile"))).not.toMatch(/Global|streak/);
    const { channel } = bot.server();
    await bot.win({ one: table.one.in(channel), two: table.two.in(channel) });
    expect(read(await table.one.type("/kalah profile"))).toMatch(/Rating .* Won 1\n.*\nGlobal .* Won 2/);
  });

  it("says what the record counts, and leaves out voided games and those found anywhere", async () => {
    const table = bot.server();
    const { channel } = bot.server();
    await bot.win({ one: table.two.in(channel), two: table.one.in(channel) }, "rated:false");
    await voidGame(table, await bot.win(table));
    const anywhere = eq(games.id, gameIdOf(await bot.win(table)));
    await bot.db.update(games).set({ shared: false, serverId: null }).where(anywhere);
    expect(read(await table.two.type(`/kalah profile user:${table.one.id}`))).toContain(
      "all servers: Won 1\n",
    );
  });
});
