import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, HOUR, SECOND } from "../../../../src/club/club.js";
import { serverStreak, solversBetween } from "../../../../src/club/daily/results.js";
import { publish } from "../../../../src/club/events.js";
import { numberOf } from "../../../../src/club/puzzles/schedule.js";
import { serverForgotten } from "../../../../src/club/servers/events.js";
import { bars, dailyDays, dailySolvers, messages, players } from "../../../../src/db/schema.js";
import { read } from "../../../support/figures.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { exportOf, leave } from "../privacy/support.js";
import { goToWeekday, runPuzzleIn, solveDaily, today } from "./support.js";

const bot = useBot();
const solveOn = async (post, player, misses) =>
  solveDaily(player, await player.click(post, "Solve it"), misses);
const rowsOf = (table, { guildId }) => bot.db.select().from(table).where(eq(table.serverId, guildId));
const editsOf = ({ id }) =>
  bot.requests.filter(({ method, path }) => method === "PATCH" && path.endsWith(id));

async function server(timeZone) {
  const table = bot.server();
  return { ...table, post: await runPuzzleIn(bot, table, timeZone) };
}

describe("the daily post", () => {
  it("is posted once, and counts those who solve together in one edit", async () => {
    const table = await server();
    const { one, two, three, channel } = table;
    const post = await table.post();
    await table.post();
    expect([bot.posted(channel).length, labels(post)]).toEqual([1, ["Solve it"]]);
    expect(post.content).toMatch(
      new RegExp(`^### 🧩 Daily puzzle #${numberOf(today(bot))} · Medium.*Be the first`, "s"),
    );
    await Promise.all([one, two, three].map((player) => solveOn(post, player)));
    await bot.pass(9 * SECOND);
    expect(editsOf(post)).toHaveLength(0);
    await bot.pass(SECOND);
    expect(post.content).toMatch(/^🔥 Server streak: 1 day\n.*3 people have solved it/s);
    await bot.pass(10 * SECOND);
    expect(editsOf(post)).toHaveLength(1);
  });

  it("follows the programme to another channel, with its count", async () => {
    const { manager, one, channel, guildId } = bot.server();
    const other = bot.world.addChannel("other", guildId);
    const panel = await manager.click(await manager.type("/kalah lobby"), "Run Kalah here");
    await manager.click(panel, "Start");
    await bot.settle();
    await solveOn(
      bot.posted(channel).find((post) => labels(post).includes("Solve it")),
      one,
    );
    await manager.click(panel, "Move to…", [other.id]);
    await bot.settle();
    expect(
      bot
        .posted(other)
        .map(({ content }) => /1 person has solved|Vote for/.exec(content)?.[0])
        .sort(),
    ).toEqual(["1 person has solved", "Vote for"]);
    await manager.click(panel, "Stop");
  });

  it("drops a name as soon as its owner chooses to stay unnamed", async () => {
    const table = await server();
    const result = await solveOn(await table.post(), table.one);
    await bot.pass(DAY);
    const post = await table.post();
    expect(post.content).toContain("**One**");
    await table.one.click(await table.one.click(result, "My streak"), "Stay unnamed");
    await bot.pass(10 * SECOND);
    expect(post.content).toContain("🟩⬜⬜ 1 person");
  });

  it("counts somebody who solved it elsewhere once, and nobody who is barred", async () => {
    const [here, there] = [await server(), bot.server()];
    const post = await here.post();
    await solveDaily(there.one, await there.one.type("/kalah puzzle daily:true"));
    for (let taps = 0; taps < 2; taps++) await there.one.in(here.channel).click(post, "Solve it");
    await bot.db.insert(bars).values({ serverId: here.guildId, userId: here.one.id, since: bot.time });
    await solveOn(post, here.one);
    await bot.pass(10 * SECOND);
    expect(post.content).toContain("1 person has solved it");
    expect(await solversBetween(bot.db, here.guildId, today(bot) - 6, today(bot))).toEqual([there.one.id]);
    expect(await rowsOf(dailySolvers, there)).toEqual([]);
  });

  it("gives the server's day to somebody whose own has not begun", async () => {
    const day = (await goToWeekday(bot, 0)) + 1;
    const table = await server("Pacific/Kiritimati");
    await table.one.type("/kalah puzzle");
    await bot.db.update(players).set({ timeZone: "Pacific/Honolulu" }).where(eq(players.id, table.one.id));
    expect((await solveOn(await table.post(), table.one)).content).toContain(`#${numberOf(day)}`);
    expect(await serverStreak(bot.db, table.guildId, day)).toBe(1);
  });

  it("opens with yesterday's results, without those who stay unnamed or leave", async () => {
    const table = await server();
    const { one, two, three, channel } = table;
    await goToWeekday(bot, 5);
    const first = await table.post();
    for (const name of ["A", "B", "C", "D", "@everyone"]) {
      await solveOn(first, bot.player(name, channel));
      await bot.pass(SECOND);
    }
    await solveOn(first, one, 1);
    await solveOn(first, two, 2);
    await bot.db.update(players).set({ unnamed: true }).where(eq(players.id, two.id));
    await bot.pass(DAY);
    const second = await table.post();
    expect(read(second).split("\n").slice(0, 5)).toEqual([
      "7 people solved yesterday's puzzle:",
      "🟩⬜⬜ **A**, **B**, **C**, **D** and 1 more",
      "🟥🟩⬜ **One**",
      "🟥🟥🟩 1 person",
      "🔥 Server streak: 1 day",
    ]);
    expect(await exportOf(one)).toMatchObject({
      dailyPuzzles: [{ state: "solved" }],
      dailySolves: [{ tries: 2 }],
    });
    await leave(one);
    await bot.pass(10 * SECOND);
    expect(second.content).not.toContain("One");
    await solveOn(first, three, 1);
    await bot.pass(10 * SECOND);
    expect(second.content).toContain("🟥🟩⬜ **Three**");
  });

  it("leads to yesterday's solution, and first asks somebody who could still solve it", async () => {
    const table = await server();
    const { one, two, three } = table;
    const first = await table.post();
    await solveOn(first, one);
    await bot.pass(DAY);
    const second = await table.post();
    expect(labels(await one.click(second, "Yesterday's solution"))).toContain("Show me");
    const asked = await two.click(second, "Yesterday's solution");
    expect(asked).toMatchObject(privateTo(two, /You can still solve/));
    expect((await two.click(asked, "Show the solution")).content).toContain("move was");
    const after = await two.click(first, "Solve it");
    expect([houses(after), labels(after).includes("Share")]).toEqual([[], false]);
    await bot.pass(DAY);
    expect(await three.click(second, "Yesterday's solution")).toMatchObject(privateTo(three, /move was/));
    expect((await three.click(first, "Solve it")).content).toMatch(/is over.*Already tried/s);
  });

  it("is forgotten once its puzzle no longer counts, and its solvers after two weeks", async () => {
    const table = await server();
    await solveOn(await table.post(), table.one);
    await bot.pass(2 * DAY + HOUR);
    expect((await rowsOf(messages, table)).filter(({ view }) => view === "daily")).toEqual([]);
    await bot.pass(13 * DAY);
    const post = await table.post();
    expect([await rowsOf(dailySolvers, table), post.content.includes("streak")]).toEqual([[], false]);
    await solveOn(post, table.one);
    await publish(bot.club, bot.db, serverForgotten, { serverId: table.guildId });
    for (const each of [dailySolvers, dailyDays, messages]) expect(await rowsOf(each, table)).toEqual([]);
  });
});

describe("a server's streak", () => {
  it("outlasts days without a post, and ends with a post that nobody solves", async () => {
    const table = await server();
    await solveOn(await table.post(), table.one);
    await bot.restart(2 * DAY);
    table.channel.restriction = "no-permission";
    await table.post();
    table.channel.restriction = undefined;
    await bot.pass(DAY);
    const post = await table.post();
    expect(post.content).toMatch(/^🔥 Server streak: 1 day\n/);
    await solveOn(post, table.two);
    await bot.pass(DAY);
    const unsolved = await table.post();
    expect(unsolved.content).toContain("Server streak: 2 days");
    await bot.pass(DAY);
    const next = await table.post();
    expect(next.content).toMatch(/^Nobody here solved yesterday's puzzle.\n###/);
    expect(await serverStreak(bot.db, table.guildId, today(bot) - 1)).toBe(0);
    await solveOn(unsolved, table.one);
    await bot.pass(10 * SECOND);
    expect(next.content).toContain("Server streak: 3 days");
  });
});
