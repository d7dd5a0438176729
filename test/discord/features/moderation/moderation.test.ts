import { and, eq, getTableName, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, HOUR } from "../../../../src/club/club.js";
import { voidGames } from "../../../../src/club/moderation/voiding.js";
import { BACKED_UP } from "../../../../src/db/backup.js";
import { rowsOf } from "../../../../src/db/database.js";
import { blocks, challenges, departures, games, standings } from "../../../../src/db/schema.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";

const bot = useBot();
const ladder = async ({ manager }, options = "") =>
  (await manager.type(`/kalah leaderboard ${options}`)).content;
const standingsIn = (pool, playerId) =>
  bot.db
    .select()
    .from(standings)
    .where(and(eq(standings.pool, pool), eq(standings.playerId, playerId)));

const leave = async (player) => player.send(await player.type("/kalah privacy"), "data-delete-sure");
const exportOf = async (player) => {
  const { files } = await player.click(await player.type("/kalah privacy"), "Export my data");
  return JSON.parse(Buffer.from(files[0].base64, "base64"));
};

describe("moderation", () => {
  it("ends a stuck game with no result, and records it", async () => {
    const table = bot.server();
    const { manager, one } = table;
    const board = await bot.play(table, await bot.game(table), "Aa");
    expect(await one.type("/kalah moderate")).toMatchObject(privateTo(one, /Manage Server/));
    expect(await one.send(board, `mod-end-sure:${gameIdOf(board)}`)).toMatchObject(
      privateTo(one, /Manage Server/),
    );
    const question = await manager.click(await manager.type("/kalah moderate"), "End a running game…", [
      gameIdOf(board),
    ]);
    expect((await manager.click(question, "End the game")).content).toContain(
      "**Manager** ended a game: **One** vs **Two**",
    );
    await bot.settle();
    expect(board.content).toContain("A moderator ended the game");
    expect(await ladder(table)).toContain("Nobody is here");
  });

  it("cannot act on another server's games", async () => {
    const [table, other] = [bot.server(), bot.server()];
    const [running, rated] = [await bot.game(table), await bot.win(table)];
    const panel = await other.manager.type("/kalah moderate");
    for (const id of [
      `mod-end-sure:${gameIdOf(running)}`,
      `mod-void-sure:${gameIdOf(rated)}`,
      `mod-void-all-sure:${table.one.id}`,
    ]) {
      expect(await other.manager.send(panel, id)).toMatchObject(
        privateTo(other.manager, /can't find|no such/),
      );
    }
    expect([(await bot.record(running)).endedAt, (await bot.record(rated)).stakes]).toEqual([null, "rated"]);
  });

  it("leaves the ratings as if a cheat's games had never been played", async () => {
    const [table, clean] = [bot.server(), bot.server()];
    const cheat = table.three;
    await bot.win({ one: cheat, two: table.one });
    // A game keeps the allowance that it was rated with, and the pie rule has none.
    for (const each of [table, clean]) await bot.win(each, "opening:pie");
    await bot.pass(HOUR);
    await bot.win({ one: cheat, two: table.two });
    const [last] = [
      await bot.win({ one: table.two, two: table.one }, "opening:pie"),
      await bot.win({ one: clean.two, two: clean.one }, "opening:pie"),
    ];
    const global = await standingsIn("global", cheat.id);
    expect(await ladder(table)).not.toBe(await ladder(clean));

    const panel = await table.manager.type(`/kalah moderate user:${cheat.id}`);
    expect(
      (
        await table.manager.click(
          await table.manager.click(panel, "Void all their games"),
          "Void all their games",
        )
      ).content,
    ).toContain("voided the games of **Three** (2)");
    expect(await ladder(table)).toBe(await ladder(clean));
    expect(await standingsIn("global", cheat.id)).toEqual(global);

    await table.manager.click(
      await table.manager.click(await table.manager.type("/kalah moderate"), "Void a rated game…", [
        gameIdOf(last),
      ]),
      "Void the game",
    );
    await bot.settle();
    expect(last.content).toContain("Voided by a moderator");
    expect(await ladder(table)).toMatch(/One\*\* 1741\? .*\n.*Two\*\* 1259\?/);
  });

  it("voids a player's running games too, which then finish unrated", async () => {
    const table = bot.server();
    const { one, two, three, manager } = table;
    const running = await bot.play(table, await bot.game(table), "Aa");
    const [casual, others] = [await bot.game(table, "rated:false"), await bot.game({ one: two, two: three })];
    const question = await manager.click(
      await manager.type(`/kalah moderate user:${one.id}`),
      "Void all their games",
    );
    expect((await manager.click(question, "Void all their games")).content).toContain("games of **One** (1)");
    await bot.settle();
    expect(running.content).toContain("Voided by a moderator");
    expect(running.content).not.toContain("Rated");
    expect([(await bot.record(casual)).stakes, (await bot.record(others)).stakes]).toEqual([
      "casual",
      "rated",
    ]);
    await bot.resign(two, running);
    expect([await standingsIn(table.guildId, one.id), await standingsIn("global", one.id)]).toEqual([[], []]);
  });

  it("neither lists nor ends a private game", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    await bot.db
      .update(games)
      .set({ shared: false })
      .where(eq(games.id, gameIdOf(board)));
    const panel = await table.manager.type("/kalah moderate");
    expect(JSON.stringify(panel.components)).not.toContain(gameIdOf(board));
    expect((await table.manager.send(panel, `mod-end-sure:${gameIdOf(board)}`)).content).toMatch(
      /can't find/,
    );
  });

  it("names the players of a voided game in the log, also in their own and after a deletion", async () => {
    const table = bot.server();
    const { one, two, three, manager } = table;
    const logOf = async ({ id }) => (await manager.type(`/kalah moderate user:${id}`)).content;
    const gameId = gameIdOf(await bot.win(table));
    await manager.send(await manager.type("/kalah moderate"), `mod-void-sure:${gameId}`);
    expect(await logOf(two)).toContain("**Manager** voided a game: **One** beat **Two**");
    expect(await logOf(three)).not.toContain("voided");
    await leave(one);
    expect(await logOf(two)).toContain("**Manager** voided a game: **Deleted player** beat **Two**");
  });

  it("says that a long void is under way, and finishes it after a restart", async () => {
    const table = bot.server();
    const { one, two, three, manager } = table;
    await bot.win({ one: two, two: three });
    const expected = await ladder(table);
    for (const opponent of [two, three, two]) await bot.win({ one, two: opponent });
    const moderator = { person: manager.person, place: manager.place };
    await voidGames(bot.club, moderator, { playerId: one.id }, { voided: 1, recomputed: 1 });
    const screens = async () => {
      const shown = [];
      for (const name of ["moderate", "leaderboard", "profile"])
        shown.push((await manager.type(`/kalah ${name}`)).content);
      return shown;
    };
    const meanwhile = await screens();
    expect(meanwhile).toEqual(Array(3).fill(expect.stringContaining("being updated")));
    expect(meanwhile[0]).toContain("is voiding the games of **One** (2 so far)");

    await bot.restart();
    await bot.settle();
    const after = await screens();
    expect(after.join()).not.toContain("being updated");
    expect(after[0]).toContain("voided the games of **One** (3)");
    expect(after[1]).toBe(expected);
  });

  it("bars a person from rated play in that server only", async () => {
    const table = bot.server();
    const { one, two, manager } = table;
    const running = await bot.play(table, await bot.game(table), "Aa");
    const panel = await manager.click(
      await manager.type(`/kalah moderate user:${one.id}`),
      "Bar from rated play",
    );
    expect((await bot.resign(two, running)).content).toContain("Unrated: a player is barred");
    expect(await one.type("/kalah challenge")).toMatchObject(privateTo(one, /barred.*rated:false/));
    expect(await one.click(await two.type("/kalah challenge"), "Accept")).toMatchObject(
      privateTo(one, /barred/),
    );
    expect(houses(await bot.game(table, "rated:false"))).toHaveLength(6);
    expect((await one.in(bot.server().channel).type("/kalah challenge")).onlyFor).toBeNull();
    expect((await manager.click(panel, "Lift the bar")).content).toMatch(
      /lifted the bar on \*\*One\*\*\n.*barred \*\*One/,
    );
    expect((await one.type("/kalah challenge")).onlyFor).toBeNull();
  });

  it("starts one new season, and keeps the old standings", async () => {
    const table = bot.server();
    const { manager } = table;
    await bot.win(table);
    const question = await manager.click(await manager.type("/kalah moderate"), "Start a new season");
    await Promise.all([
      manager.click(question, "Start a new season"),
      manager.click(question, "Start a new season"),
    ]);
    expect((await bot.win({ one: table.two, two: table.three })).content).toContain("**Two** 1500\u00a0→");
    const board = await manager.type("/kalah leaderboard");
    expect(board.content).toMatch(/Season 2\n.*\n\*\*Two\*\* 1657/);
    expect((await manager.click(board, "Season 1")).content).toMatch(/Season 1\n.*\n\*\*One\*\* 1657/);
  });
});

describe("privacy", () => {
  it("exports a person's data, and deletes it while the opponent's stays intact", async () => {
    const table = bot.server();
    const { two, three } = table;
    const one = bot.player("Leaver", table.channel, { nickname: "Leaving Soon" });
    await bot.win({ one, two });
    await bot.pass(HOUR);
    const running = await bot.play({ one, two }, await bot.game({ one, two }), "Aa");
    await one.type("/kalah puzzle");
    const challenge = await one.type("/kalah challenge");
    await one.click(await three.type("/kalah tournament"), "Join");
    await three.send(running, `block:${one.id}:1`);

    const panel = await one.type("/kalah privacy");
    const data = await exportOf(one);
    expect(data).toMatchObject({
      player: { name: "Leaver" },
      nicknames: [{ name: "Leaving Soon" }],
      games: [{ moves: "Aa" }, { moves: "Aa" }],
    });
    expect([data.puzzles.length, data.tournaments.length, data.ratingChanges.length]).toEqual([1, 1, 2]);
    expect(JSON.stringify(data)).not.toContain("aW50ZXJhY3Rpb2");

    await one.click(await one.click(panel, "Delete my data"), "Delete my data");
    await bot.settle();
    expect(running.content).toContain("**Deleted player** resigned");
    expect(challenge.content).toContain("**Deleted player** cancelled");
    for (const name of BACKED_UP.filter((each) => each !== getTableName(blocks))) {
      const rows = JSON.stringify(
        await rowsOf(bot.db, sql`select to_jsonb(t) from ${sql.identifier(name)} t`),
      );
      expect(rows, name).not.toMatch(new RegExp(`${one.id}|Leav`));
    }
    expect((await two.type("/kalah history")).content).toMatch(
      /Beat \*\*Deleted player.*Lost to \*\*Deleted player/s,
    );
    expect(await ladder(table)).toMatch(/games\n\*\*Two\*\* \d+\? · 5\smore\sgames\n\n/);
    expect(await two.click(running, "Rematch")).toMatchObject(privateTo(two, /deleted their data/));
    expect(await one.type(`/kalah challenge opponent:${three.id}`)).toMatchObject(privateTo(one, /blocked/));
  });

  it("does not let deletions reset the pair cap, and keeps the link only for that day", async () => {
    const channel = bot.world.addChannel("dm", null);
    const table = { one: bot.player("Winner", channel), two: bot.player("Feeder", channel) };
    for (const leaver of [table.two, table.two, table.one, table.two, table.two]) {
      expect((await bot.win(table)).content).toContain("📈");
      await leave(leaver);
    }
    expect((await bot.win(table)).content).toContain("have had their 5 rated games");
    expect((await exportOf(table.two)).deletions).toHaveLength(4);
    await bot.pass(DAY);
    expect((await exportOf(table.two)).deletions).toEqual([]);
    expect((await bot.win(table)).content).toContain("📈");
  });

  it("leaves a deleted player's games within reach of Void all for 30 days, and says so", async () => {
    const table = bot.server();
    const { one, two, three, manager } = table;
    await bot.win(table);
    await bot.win({ one: three, two });
    const panel = await one.type("/kalah privacy");
    await one.click(await one.click(panel, "Delete my data"), "Delete my data");
    expect((await one.click(panel, "What stays?")).content).toMatch(/hash of your id.*up to 30 days/);
    await leave(three);
    expect(await exportOf(one)).toMatchObject({
      player: null,
      games: [],
      deletions: [{ forgetAt: bot.time + 30 * DAY, records: { games: [{ moves: "Aa" }] } }],
    });
    await bot.win(table);

    await bot.pass(30 * DAY - 1);
    const question = await manager.click(
      await manager.type(`/kalah moderate user:${one.id}`),
      "Void all their games",
    );
    expect((await manager.click(question, "Void all their games")).content).toContain("games of **One** (2)");
    expect(await ladder(table)).toMatch(/Two\*\* 1328\?/);
    await bot.pass(1);
    expect(await bot.db.$count(departures)).toBe(0);
    expect(labels(await manager.type(`/kalah moderate user:${three.id}`))).not.toContain(
      "Void all their games",
    );
  });

  it("finishes voiding somebody's earlier games although they delete their data again", async () => {
    const table = bot.server();
    const { one, manager } = table;
    for (let game = 0; game < 4; game++) await bot.win(table);
    await leave(one);
    const moderator = { person: manager.person, place: manager.place };
    await voidGames(bot.club, moderator, { playerId: one.id }, { voided: 1, recomputed: 1 });
    await leave(one);
    await bot.settle();
    expect(await ladder(table)).toContain("Nobody is here");
  });

  it("keeps no link to somebody who has played no rated game", async () => {
    const table = bot.server();
    await bot.win(table, "rated:false");
    await bot.pass(HOUR);
    await leave(table.one);
    expect((await exportOf(table.one)).deletions).toEqual([]);
  });

  it("does not give away a stranger's account in the export, the preferences or their profile", async () => {
    const table = bot.server();
    const { one, two } = table;
    const gameId = gameIdOf(await bot.win(table));
    await bot.db.update(games).set({ shared: false, serverId: null }).where(eq(games.id, gameId));
    await bot.db.delete(challenges).where(eq(challenges.id, gameId));
    await bot.db.insert(blocks).values({ playerId: one.id, blockedId: two.id, stranger: true });
    const data = await exportOf(one);
    expect(data).toMatchObject({ games: [{ secondId: "stranger" }], blocks: [{ blockedId: "stranger" }] });
    expect(JSON.stringify([data, await one.type("/kalah preferences")])).not.toContain(two.id);
    expect(labels(await one.type(`/kalah profile user:${two.id}`))).toContain("Block challenges");
  });
});
