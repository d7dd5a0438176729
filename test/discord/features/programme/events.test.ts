// The tests share one clock, so each begins later than the one before. 9 May 2030 is a Thursday.
import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { deletePerson } from "../../../../src/club/privacy/deletion.js";
import { GAMES_FOR_TITLE } from "../../../../src/club/ratings/places.js";
import { settingsOf } from "../../../../src/club/servers/servers.js";
import { standings } from "../../../../src/db/schema.js";
import { useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { useProgrammes } from "./support.js";

const bot = useBot();
const { start, until, news, stored } = useProgrammes(bot);

describe("the weekly arena", () => {
  async function announced(thursday) {
    const table = await start(`${thursday}T12:00Z`, { off: ["Puzzle", "Vote game", "Recap"] });
    await bot.pass(6 * HOUR);
    expect(news(table.channel)).toEqual(["### 🏆 Weekly arena"]);
    return { ...table, post: bot.posted(table.channel)[0] };
  }

  it("is played without the manager, who hears nothing of it", async () => {
    const { one, two, manager, channel, post } = await announced("2030-05-09");
    expect(labels(await manager.click(post, "Manage"))).toEqual(["Edit", "Remove a player", "Call off"]);
    await deletePerson(bot.club, manager.id);
    for (const player of [one, two]) await player.click(post, "Join");
    await until("2030-05-11T19:00Z");
    await bot.pass(MINUTE / 6);
    const board = bot.posted(channel).find((message) => houses(message).length > 0);
    const pair = board.content.includes("**One**'s turn") ? { one, two } : { one: two, two: one };
    for (let move = 0; move < 2; move++) await bot.play(pair, board, houses(board)[0].label[0]);
    for (const player of [one, two]) await player.click(post, "Pause");
    await bot.resign(two, board);
    await until("2030-05-11T19:40Z", 5 * MINUTE);
    expect(bot.posted(channel).at(-1).content).toContain("**One** wins");
    news(channel);
    await until("2030-05-16T18:00Z", 6 * HOUR);
    expect([news(channel), manager.phone.pushes]).toEqual([["### 🏆 Weekly arena"], []]);
  });

  it("posts nothing more if nobody joins, even if its message is deleted", async () => {
    const { channel, post } = await announced("2030-05-23");
    await until("2030-05-26T12:00Z");
    expect([post.content, news(channel)]).toEqual([expect.stringContaining("Called off"), []]);
    await until("2030-05-30T18:00Z", 6 * HOUR);
    expect(news(channel)).toHaveLength(1);
    bot.world.remove(bot.posted(channel).at(-1).id);
    await until("2030-06-02T12:00Z");
    expect(news(channel)).toEqual([]);
  });

  it("counts a player who joins as taking part, and has no podium without a game", async () => {
    const table = await announced("2030-06-06");
    await table.one.click(table.post, "Join");
    expect((await stored(table)).activeAt).toBe(bot.time);
    await until("2030-06-08T19:00Z");
    await until("2030-06-08T20:00Z", 10 * MINUTE);
    expect(labels(table.post)).not.toContain("Join");
    expect(news(table.channel)).toEqual([]);
  });

  it("is called off when it is switched off", async () => {
    const { manager, panel, post, channel } = await announced("2030-06-13");
    await manager.click(panel, "Arena: on");
    await bot.settle();
    expect([post.content, news(channel)]).toEqual([expect.stringContaining("Called off"), []]);
  });
});

describe("a season", () => {
  const seasonOf = async ({ guildId }) => (await settingsOf(bot.db, guildId)).season;

  async function withSeasons(at, length) {
    const table = await start(at, { zone: "Europe/Berlin", off: ["Puzzle", "Recap", "Arena"] });
    await table.manager.click(table.panel, "When seasons end", [length]);
    return table;
  }

  async function rankOne(table) {
    await bot.win(table);
    await bot.db.update(standings).set({ won: GAMES_FOR_TITLE, established: true });
  }

  it("ends at local midnight, and its podium takes that evening's slot", async () => {
    const table = await withSeasons("2030-07-30T12:00Z", "month");
    const { channel, manager, panel } = table;
    expect(panel.content).toContain(`<t:${Date.parse("2030-07-31T22:00Z") / 1000}:f>`);
    await rankOne(table);
    await until("2030-07-31T21:59Z");
    news(channel);
    expect(await seasonOf(table)).toBe(1);
    await bot.pass(MINUTE);
    expect([await seasonOf(table), news(channel)]).toEqual([2, []]);
    expect((await manager.type("/kalah moderate")).content).toContain("Season 2 began on schedule");
    await until("2030-08-01T21:00Z");
    expect(news(channel)).toEqual([expect.stringContaining("Season 1 is over")]);
    await manager.send(panel, "programme-zone", ["America/Los_Angeles"]);
    expect((await stored(table)).seasonEndsAt).toBe(Date.parse("2030-09-01T07:00Z"));
  });

  it("is announced as over even if nobody got a rank", async () => {
    const table = await withSeasons("2030-08-30T12:00Z", "month");
    await bot.win(table);
    await until("2030-09-01T21:00Z");
    expect(bot.posted(table.channel).at(-1).content).toMatch(/Season 1 is over\nNobody got a rank/);
  });

  it("goes on unannounced if nobody has played in it", async () => {
    const table = await withSeasons("2030-09-29T12:00Z", "quarter");
    await until("2030-10-01T21:00Z");
    expect([await seasonOf(table), new Set(news(table.channel))]).toEqual([1, new Set(["votes"])]);
    expect((await stored(table)).seasonEndsAt).toBe(Date.parse("2030-12-31T23:00Z"));
  });

  it("ends on time in a quiet server, with no post, and then nothing is due", async () => {
    const table = await withSeasons("2030-10-10T12:00Z", "month");
    await rankOne(table);
    await until("2030-10-26T12:00Z", DAY);
    news(table.channel);
    await until("2030-11-02T20:00Z", DAY);
    expect([await seasonOf(table), news(table.channel), (await stored(table)).dueAt]).toEqual([2, [], null]);
  });
});
