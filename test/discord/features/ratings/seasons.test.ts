import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, MINUTE } from "../../../../src/club/club.js";
import { voidGames } from "../../../../src/club/moderation/voiding.js";
import { championsOf } from "../../../../src/club/ratings/seasons.js";
import { seasons } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { read } from "../../../support/figures.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { serverWithRoles } from "../../../support/roles.js";
import { ratingHelpers } from "./support.js";

const bot = useBot();
const { seat, winAfter, winFive } = ratingHelpers(bot);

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

describe("a finished season", () => {
  const profileOf = async (player) => read(await player.type("/kalah profile"));

  it("has its podium announced once, and keeps it whatever time and bars do", async () => {
    const table = bot.server();
    const { guildId, one, two, manager } = table;
    const [veteran, cheat] = [await seat(table, "Veteran", 1600), await seat(table, "Cheat", 1900)];
    await seat(table, "Second", 1550);
    const [third, fourth] = [await seat(table, "Third", 1400), await seat(table, "Fourth", 1300)];
    await bot.win(table);
    const bar = async ({ id }, on) =>
      manager.send(await manager.type("/kalah moderate"), `mod-bar:${id}:${on}`);
    await bar(cheat, 1);
    expect(await championsOf(bot.db, guildId)).toEqual([]);
    const podium = await newSeason(table);
    expect(read(podium)).toMatch(
      /Season 1 is over\n🥇 \*\*Veteran\*\* 1600 .*\n🥈 \*\*Second.*\n🥉 \*\*Third.*\n-# .*\n\nSeason 2 is on/,
    );
    const final = await manager.click(podium, "Final table");
    expect(final).toMatchObject(
      privateTo(manager, /Season 1\n🥇 \*\*Veteran.*4` \*\*Fourth.*\n\*\*One\*\* 1657\? · 1-/s),
    );

    await bar(cheat, 0);
    await bar(veteran, 1);
    await bot.pass(400 * DAY);
    expect(podiumsIn(table)).toEqual([podium]);
    expect(read(await manager.click(podium, "Final table"))).toBe(read(final));
    expect(read(await cheat.click(podium, "Final table"))).toContain("when the season ended");
    expect(read(await one.click(podium, "Final table"))).toMatch(/A rank needs 5 rated games\n\*\*One/);
    expect(await championsOf(bot.db, guildId)).toEqual([veteran.id]);
    expect(read(await two.type(`/kalah profile user:${third.id}`))).toContain(
      "🥉 Season 1\nNo rated games here this season",
    );
    for (const player of [one, fourth, cheat]) expect(await profileOf(player)).not.toContain("Season");

    await winFive({ one: third, two });
    expect(read(await newSeason(table))).toContain("No champion: that takes 10 games.");
    expect(await profileOf(third)).toContain("🥇 Season 2 · 🥉 Season 1");
    expect(await championsOf(bot.db, guildId)).toEqual([]);
  });

  it("gives the title to the best player with ten games that count, and says so", async () => {
    const table = bot.server();
    await seat(table, "Lucky", 1900, { won: 12, shortGames: 3 });
    const steady = await seat(table, "Steady", 1600, { won: 6, drawn: 1, lost: 3 });
    await seat(table, "Veteran", 1599);
    expect(read(await newSeason(table))).toMatch(
      /🥇 \*\*Lucky.*👑 Champion: \*\*Steady\*\* \(best with 10\+ games\).*under 10 moves do not count/su,
    );
    expect(await championsOf(bot.db, table.guildId)).toEqual([steady.id]);
  });

  it("keeps its old order, also through a void, if it finished before places had to be earned", async () => {
    const table = bot.server();
    const { guildId, one, two, three, manager } = table;
    const [ann, bob] = [await seat(table, "Ann", 1600.4), await seat(table, "Bob", 1600.2)];
    const voided = await winAfter({ one: three, two: one });
    await winFive(table);
    const podium = await newSeason(table);
    await bot.db.update(seasons).set({ ranksEverybody: true }).where(eq(seasons.pool, guildId));
    await manager.send(await manager.type("/kalah moderate"), `mod-void-sure:${gameIdOf(voided)}`);
    await bot.settle();
    expect(read(await two.click(podium, "Final table"))).toMatch(
      /🥇 \*\*Ann.*🥈 \*\*Bob.*🥉 \*\*One\*\* \d+\? · 5-0-0.*4` \*\*Two.*\? had not settled/su,
    );
    expect(await championsOf(bot.db, guildId)).toEqual([ann.id]);
    expect(await profileOf(bob)).toContain("🥈 Season 1");
    expect(await profileOf(one)).toContain("🥉 Season 1");
  });

  it("shares a place between ratings that are shown as equal, and may have no podium", async () => {
    const table = bot.server();
    const tied = [];
    for (let index = 0; index < 11; index++)
      tied.push(await seat(table, `Tied ${index}`, 1599.5 + index / 11));
    const next = await seat(table, "Next", 1599.49);
    expect(read(await newSeason(table))).toMatch(/(🥇 \*\*Tied.*\n){10}More players share/u);
    expect(await championsOf(bot.db, table.guildId)).toEqual(tied.map(({ id }) => id));
    expect(await profileOf(tied[0])).toContain("🥇 Season 1");
    expect(await profileOf(next)).not.toContain("Season");
    expect(read(await newSeason(table))).toMatch(/Season 2 is over\nNobody got a rank/);
    expect(await championsOf(bot.db, table.guildId)).toEqual([]);
  });

  it("keeps a deleted winner's place, and gives up a voided one's", async () => {
    const table = bot.server();
    const { guildId, one, two, three, manager } = table;
    await winFive(table);
    await winFive({ one: two, two: three });
    await bot.pass(DAY);
    await winFive({ one: two, two: three });
    await winFive({ one, two: three });
    const podium = await newSeason(table);
    await one.send(await one.type("/kalah privacy"), "data-delete-sure");
    expect(read(await two.click(podium, "Final table"))).toMatch(/🥇 \*\*Deleted player.*\n🥈 \*\*Two/);
    expect(await championsOf(bot.db, guildId)).toEqual([]);
    await manager.send(await manager.type("/kalah moderate"), `mod-void-all-sure:${one.id}`);
    expect(await championsOf(bot.db, guildId)).toEqual([two.id]);
    expect(await profileOf(two)).toContain("🥇 Season 1");
  });

  it("is announced only once a void has been worked through, and although Discord fails", async () => {
    const table = bot.server();
    const { one, two, three, manager, channel } = table;
    await winFive({ one: two, two: three });
    for (const opponent of [two, three, two, three]) await bot.win({ one, two: opponent });
    const moderator = { person: manager.person, place: manager.place };
    await voidGames(bot.club, moderator, { playerId: one.id }, { voided: 1, recomputed: 1 });
    await newSeason(table);
    const failure = new ApiError(500, 0, "Internal Server Error");
    bot.standIn.injectFault = ({ method, path }) =>
      method === "POST" && path.endsWith(`${channel.id}/messages`) ? { refuse: failure } : undefined;
    await bot.pass(MINUTE);
    expect(bot.logs.filter(({ level }) => level === "warn").map(({ view }) => view)).toContain(
      "season-podium",
    );
    bot.standIn.injectFault = () => undefined;
    await bot.pass(MINUTE);
    expect(podiumsIn(table).map(read)).toEqual([
      expect.stringMatching(/🥇 \*\*Two\*\* \d+ · 5-0-0\n🥈 \*\*Three.*\nNo champion/),
    ]);
  });

  it("is announced by the reply where the bot may not post", async () => {
    const table = bot.server({ restriction: "no-permission" });
    await seat(table, "Veteran", 1600);
    expect(read(await newSeason(table))).toContain("🥇 **Veteran**");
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
    await table.rate(two, 1600);
    expect(await after(newSeason(table))).toEqual(["", "Silver"]);
    expect(await after(two.send(await two.type("/kalah privacy"), "data-delete-sure"))).toEqual(["", ""]);
  });
});
