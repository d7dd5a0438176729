import { eq, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, MINUTE } from "../../../../src/club/club.js";
import { championsOf } from "../../../../src/club/ratings/podiums.js";
import { replayRatings } from "../../../../src/club/ratings/recompute.js";
import { agedTo, newStanding, saveStandings } from "../../../../src/club/ratings/standings.js";
import { voidGames } from "../../../../src/club/servers/voiding.js";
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
import { establishedFor } from "../../../../src/rating/glicko.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";
import { serverWithRoles } from "../../../support/roles.js";

const bot = useBot();
const ladder = async ({ manager }, options = "") =>
  (await manager.type(`/kalah leaderboard ${options}`)).content;

/** A new player who has a rating in the first season, as of now. */
async function seat({ guildId, channel }, name, score, deviation = 60) {
  const player = bot.player(name, channel);
  await bot.db.insert(players).values({ id: player.id, name });
  const fresh = newStanding({ pool: guildId, period: "season-1" }, player.id, bot.time, score);
  await saveStandings(bot.db, [agedTo({ ...fresh, deviation, won: 24, lost: 9, listed: true }, bot.time)]);
  return player;
}

async function voidGame({ manager }, board) {
  await manager.send(await manager.type("/kalah moderate"), `mod-void-sure:${gameIdOf(board)}`);
  await bot.settle();
}

const podiumsIn = ({ channel }) => bot.posted(channel).filter(({ content }) => content.startsWith("### 🏆"));

/** Returns the latest podium. */
async function newSeason(table) {
  const { manager } = table;
  await manager.click(
    await manager.click(await manager.type("/kalah moderate"), "Start a new season"),
    "Start a new season",
  );
  await bot.settle();
  return podiumsIn(table).at(-1);
}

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
    expect(global.content).toMatch(
      /Nobody is listed.*\*\*One\*\* is not ranked: the global boards show only/s,
    );
    expect((await table.two.type(`/kalah profile user:${table.one.id}`)).content).not.toContain("Global");
    expect(await table.one.click(global, "List me globally")).toBe(global);
    expect(global.content).toMatch(/🥇 \*\*One\*\*[^🥈]*\*\*One\*\*: place 1/u);
    // Somebody else's click is about them, and leaves the asker's board alone.
    expect(await table.two.click(global, "Unlist me globally")).toMatchObject(
      privateTo(table.two, /🥇 \*\*One\*\*.*\*\*Two\*\* is not ranked/s),
    );
    await table.one.click(global, "Unlist me globally");
    expect((await table.two.type("/kalah leaderboard scope:global")).content).toContain("Nobody is listed");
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
      established: index % 3 === 1,
    }));
    await bot.db
      .insert(players)
      .values(rows.map(({ playerId }, index) => ({ id: playerId, name: `P${index}` })));
    await saveStandings(bot.db, rows);
    const rankOf = ({ score, established }) =>
      rows.filter((row) => (row.established === established ? row.score > score : row.established)).length +
      1;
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
    expect(await two.click(message, "Back")).toMatchObject(
      privateTo(two, /\*\*Two\*\* is not on this board.*Page 4 of 5/s),
    );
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

  it("puts an established player above a newcomer, for as long as the rating has no question mark", async () => {
    const table = bot.server();
    const veteran = await seat(table, "Veteran", 1600, 108);
    await bot.win(table);
    expect(await ladder(table)).toMatch(/🥇 \*\*Veteran\*\* 1600 · 24-0-9\n🥈 \*\*One\*\* 1723\? /);
    await bot.pass(establishedFor({ deviation: 108, volatility: 0.09 }) - 1);
    expect((await veteran.type("/kalah profile")).content).toContain("**1600** · place 1");
    await bot.pass(1);
    expect(await ladder(table)).toMatch(/🥇 \*\*One\*\* 1723\? .*\n🥈 \*\*Veteran\*\* 1600\? /);
    expect((await veteran.type("/kalah profile")).content).toContain("**1600?** · place 2");
    expect((await bot.game({ one: veteran, two: table.two })).content).toContain("1600?");
  });

  it("drops those who are idle for 90 days, also while the bot is down, until they play again", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    await bot.win(table);
    await bot.pass(90 * DAY - 1);
    expect(await ladder(table)).toContain("🥇 **One**");
    await bot.restart(1);
    await bot.settle();
    expect((await one.type("/kalah leaderboard")).content).toMatch(
      /Nobody is here.*\*\*One\*\* is not ranked: no rated game here in 90 days/s,
    );
    expect((await two.type(`/kalah profile user:${one.id}`)).content).toContain(
      "**1723?** · 1-0-0\n-# Not ranked: no rated game here in 90 days",
    );
    await bot.win({ one, two: three });
    expect(await ladder(table)).toMatch(/🥇 \*\*One\*\* \d+\? · 2-0-0\n🥈 \*\*Three\*\*.*\n\n/);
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
      return shown.map((content) => content.includes("🥇 **One**"));
    };
    await bot.win(table);
    const panel = await manager.click(
      await manager.type(`/kalah moderate user:${one.id}`),
      "Bar from rated play",
    );
    await solve();
    expect(await boards()).toEqual([false, false, false, false]);
    expect((await one.type("/kalah leaderboard")).content).toMatch(
      /🥇 \*\*Two\*\*.*\*\*One\*\* is not ranked: barred from rated play here/s,
    );
    const global = await one.click(await one.type("/kalah leaderboard scope:global"), "List me globally");
    expect(global.content).toContain("**One**: place");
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

  it("says what the record counts, and leaves out voided games and those found anywhere", async () => {
    const table = bot.server();
    const { channel } = bot.server();
    await bot.win({ one: table.two.in(channel), two: table.one.in(channel) }, "rated:false");
    await voidGame(table, await bot.win(table));
    const anywhere = eq(games.id, gameIdOf(await bot.win(table)));
    await bot.db.update(games).set({ shared: false, serverId: null }).where(anywhere);
    expect((await table.two.type(`/kalah profile user:${table.one.id}`)).content).toContain(
      "against them: 1-0-0\n-# Won-drawn-lost, rated or not, in all servers",
    );
  });
});

describe("a finished season", () => {
  const profileOf = async (player) => (await player.type("/kalah profile")).content;

  it("has its podium announced once, and keeps it whatever time and bars do", async () => {
    const table = bot.server();
    const { guildId, one, two, manager } = table;
    const [veteran, cheat] = [await seat(table, "Veteran", 1600), await seat(table, "Cheat", 1900)];
    await seat(table, "Second", 1550);
    await bot.win(table);
    const bar = async ({ id }, on) =>
      manager.send(await manager.type("/kalah moderate"), `mod-bar:${id}:${on}`);
    await bar(cheat, 1);
    expect(await championsOf(bot.db, guildId)).toEqual([]);
    const podium = await newSeason(table);
    expect(podium.content).toMatch(
      /Season 1 is over\n🥇 \*\*Veteran\*\* 1600 .*\n🥈 \*\*Second.*\n🥉 \*\*One\*\* 1723\? .*\n\nSeason 2 has begun/,
    );
    const final = await manager.click(podium, "Final table");
    expect(final).toMatchObject(privateTo(manager, /Season 1\n🥇 \*\*Veteran.*4` \*\*Two/s));

    await bar(cheat, 0);
    await bar(veteran, 1);
    await bot.pass(400 * DAY);
    expect(podiumsIn(table)).toEqual([podium]);
    expect((await manager.click(podium, "Final table")).content).toBe(final.content);
    expect((await cheat.click(podium, "Final table")).content).toContain("when the season ended");
    expect(await championsOf(bot.db, guildId)).toEqual([veteran.id]);
    expect((await two.type(`/kalah profile user:${one.id}`)).content).toContain(
      "🥉 Season 1\nNo rated games here this season",
    );
    for (const player of [two, cheat]) expect(await profileOf(player)).not.toContain("Season");

    await bot.win(table);
    await newSeason(table);
    expect(await profileOf(one)).toContain("🥇 Season 2 · 🥉 Season 1");
    expect(await championsOf(bot.db, guildId)).toEqual([one.id]);
  });

  it("shares a tied place, and may have no podium", async () => {
    const table = bot.server();
    const tied = [];
    for (let index = 0; index < 11; index++) tied.push(await seat(table, `Tied ${index}`, 1600));
    const next = await seat(table, "Next", 1599);
    expect((await newSeason(table)).content).toMatch(/(🥇 \*\*Tied.*\n){10}More players share/u);
    expect(await championsOf(bot.db, table.guildId)).toEqual(tied.map(({ id }) => id));
    expect(await profileOf(tied[0])).toContain("🥇 Season 1");
    expect(await profileOf(next)).not.toContain("Season");
    expect((await newSeason(table)).content).toMatch(
      /Season 2 is over\nThis season ended with nobody ranked/,
    );
    expect(await championsOf(bot.db, table.guildId)).toEqual([]);
  });

  it("keeps a deleted winner's place, and gives up a voided one's", async () => {
    const table = bot.server();
    const { guildId, one, two, three, manager } = table;
    await bot.win(table);
    await bot.win({ one: two, two: three });
    await bot.win({ one, two: three });
    const podium = await newSeason(table);
    await one.send(await one.type("/kalah privacy"), "data-delete-sure");
    expect((await two.click(podium, "Final table")).content).toMatch(/🥇 \*\*Deleted player.*\n🥈 \*\*Two/);
    expect(await championsOf(bot.db, guildId)).toEqual([]);
    await manager.send(await manager.type("/kalah moderate"), `mod-void-all-sure:${one.id}`);
    expect(await championsOf(bot.db, guildId)).toEqual([two.id]);
    expect(await profileOf(two)).toContain("🥇 Season 1");
  });

  it("is announced only once a void has been worked through, and although Discord fails", async () => {
    const table = bot.server();
    const { one, two, three, manager, channel } = table;
    await bot.win({ one: two, two: three });
    for (const opponent of [two, three, two, three]) await bot.win({ one, two: opponent });
    const moderator = { person: manager.person, place: manager.place };
    await voidGames(bot.club, moderator, { playerId: one.id }, { voided: 1, recomputed: 1 });
    await newSeason(table);
    const failure = new ApiError(500, 0, "Internal Server Error");
    bot.standIn.injectFault = ({ method, path }) =>
      method === "POST" && path.endsWith(`${channel.id}/messages`) ? { refuse: failure } : undefined;
    await bot.pass(MINUTE);
    expect(bot.errors().map(({ job }) => job)).toContain("announcePodium");
    bot.standIn.injectFault = () => undefined;
    await bot.pass(MINUTE);
    expect(podiumsIn(table)).toMatchObject([
      { content: expect.stringMatching(/🥇 \*\*Two\*\* 1723.*\n🥈 \*\*Three.*\n\n/) },
    ]);
  });

  it("is announced by the reply where the bot may not post", async () => {
    const table = bot.server({ restriction: "no-permission" });
    await seat(table, "Veteran", 1600);
    expect((await newSeason(table)).content).toContain("🥇 **Veteran**");
    expect(bot.posted(table.channel)).toHaveLength(1);
  });
});

describe("earned roles", () => {
  it("follow a game, a bar, a new season, a void and a deletion", async () => {
    const table = serverWithRoles(bot);
    const { one, two, manager, rolesOf } = table;
    const after = async (change) => {
      await change;
      await bot.pass(MINUTE);
      return rolesOf(one, two);
    };
    const moderate = async (id) => manager.send(await manager.type("/kalah moderate"), id);
    await table.rate(one, 1699);
    await table.rate(two, 1698);
    await table.name("champion", table.silver);
    expect(await after(table.name(1700, table.gold))).toEqual(["", ""]);
    expect(await after(bot.win(table))).toEqual(["Gold", ""]);
    expect(await after(moderate(`mod-bar:${one.id}:1`))).toEqual(["", ""]);
    expect(await after(moderate(`mod-bar:${one.id}:0`))).toEqual(["Gold", ""]);
    expect(await after(newSeason(table))).toEqual(["Silver", ""]);
    const { files } = await one.click(await one.type("/kalah privacy"), "Export my data");
    expect(JSON.parse(Buffer.from(files[0].base64, "base64")).roles).toMatchObject([
      { roleId: table.silver.id },
    ]);
    expect(await after(moderate(`mod-void-all-sure:${one.id}`))).toEqual(["", ""]);
    await bot.win({ one: two, two: one });
    expect(await after(newSeason(table))).toEqual(["", "Silver"]);
    expect(await after(two.send(await two.type("/kalah privacy"), "data-delete-sure"))).toEqual(["", ""]);
  });
});
