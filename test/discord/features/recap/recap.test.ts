import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it, vi } from "vitest";
import { DAY, inTransaction, MINUTE, shardKeyOf } from "../../../../src/club/club.js";
import * as daily from "../../../../src/club/daily/results.js";
import { setBarred, startSeason } from "../../../../src/club/moderation/moderation.js";
import { voidGames } from "../../../../src/club/moderation/voiding.js";
import { deletePerson } from "../../../../src/club/privacy/deletion.js";
import { postRecap } from "../../../../src/club/recap/post.js";
import * as streaks from "../../../../src/club/streaks/streaks.js";
import { dayIn, timeOn, weekdayOf } from "../../../../src/club/times/calendar.js";
import * as votes from "../../../../src/club/votes/programme.js";
import { messages, players, programmes } from "../../../../src/db/schema.js";
import { BETWEEN_ANIMATIONS, bookAnimation } from "../../../../src/discord/features/recap/animations.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";

const bot = useBot();
afterEach(() => vi.restoreAllMocks());

const ZONE = "America/Sao_Paulo";
/** The first player wins both on the board, the one easily and the other narrowly. */
const ROUT = "CDbcBeADEaecFeCFB";
const THRILLER = "CBcdAeAaFfFCFBbAfefaDdFEfcFBaAfbBcCdfeDf";

/** A server with a recap, at the start of a week. Its programme is never due, so that each test asks for the post. */
async function newWeek(traits = {}) {
  const today = dayIn(ZONE, bot.time);
  const monday = today + 7 - weekdayOf(today);
  await bot.pass(timeOn(ZONE, monday) - bot.time);
  const table = bot.server();
  const [programme] = await bot.db
    .insert(programmes)
    .values({
      ...{ id: table.guildId, shardKey: shardKeyOf(table.guildId), channelId: table.channel.id },
      ...{
        locale: "en-US",
        timeZone: ZONE,
        puzzle: false,
        votes: false,
        recap: true,
        arena: false,
        ...traits,
      },
    })
    .returning();
  return { ...table, programme, monday, moderator: table.manager };
}

async function beat(one, two, moves = undefined, options = "") {
  const table = { one, two };
  const board = await bot.play(table, await bot.game(table, options), moves ?? ROUT.slice(0, 10));
  return moves ? board : bot.resign(two, board);
}

async function ask({ programme, monday }) {
  await bot.pass(Math.max(0, timeOn(ZONE, monday + 7, 18) - bot.time));
  return inTransaction(bot.club, (club) => postRecap(club, programme, monday));
}

const recapsIn = ({ channel }) => bot.posted(channel).filter(({ content }) => content.includes("📰"));
const textOf = ({ content }) => content.replaceAll("\u00a0", " ").replace(/\*\*|\u2060/g, "");

async function recap(week) {
  expect(await ask(week)).toBe(true);
  await bot.pass(BETWEEN_ANIMATIONS);
  return recapsIn(week).at(-1);
}

describe("the week's recap", () => {
  it("names the winner, shows the best game, leads to its review, and is then forgotten", async () => {
    const week = await newWeek();
    const { one, two, three } = week;
    await beat(one, two, ROUT);
    await beat(three, two, THRILLER);
    await beat(one, three);
    const post = await recap(week);
    expect(textOf(post)).toMatch(
      /One won the week with 2 rated wins!.*🔵 Three beat 🔴 Two, 26–22.*4 moves in a row/s,
    );
    expect(post.content).not.toMatch(/📈|😮|🧩|🔥|🗳|Coming/u);
    expect([post.files.map(({ name }) => name), labels(post)]).toEqual([
      ["game.gif"],
      ["Review", "Step through", "Find a game"],
    ]);
    expect(await bot.db.$count(messages, eq(messages.view, "recap"))).toBe(0);
    const reader = week.manager;
    for (const label of ["Review", "Step through"])
      expect(await reader.click(post, label)).toMatchObject(privateTo(reader, /Three/));
    expect(await reader.click(post, "Find a game")).toMatchObject(privateTo(reader, /lobby/));
  });

  it("is not posted for a week of short, voided or barred games, or for games just outside it", async () => {
    const week = await newWeek();
    const { one, two, three, moderator } = week;
    await beat(one, two, ROUT);
    await bot.pass(7 * DAY);
    week.monday += 7;
    for (let game = 0; game < 2; game++) await bot.win(week);
    await voidGames(bot.club, moderator, { gameId: gameIdOf(await beat(one, two, ROUT)) });
    await beat(one, three, ROUT);
    await setBarred(bot.club, moderator, three.id, { barred: true });
    await bot.pass(7 * DAY);
    await beat(one, two, ROUT);
    expect(await ask(week)).toBe(false);
  });

  it("counts a game that ends in Sunday's last minute in the server's zone", async () => {
    const week = await newWeek();
    await bot.pass(7 * DAY - MINUTE);
    await beat(week.one, week.two, ROUT, "rated:false");
    expect(textOf(await recap(week))).toMatch(/Kalah\n### 🎬.*One beat/s);
  });

  it("tells of a climb and an upset only among those who have a rank", async () => {
    const week = await newWeek();
    const { one, two, three } = week;
    for (let game = 0; game < 4; game++) await beat(one, two);
    await beat(three, one);
    await beat(three, two);
    expect((await recap(week)).content).not.toMatch(/📈|😮/u);
    week.monday += 7;
    const { ratingChanges } = await bot.record(await beat(two, one));
    const [winner, loser] = [two, one]
      .map(({ id }) => ratingChanges.find(({ playerId, pool }) => playerId === id && pool === week.guildId))
      .map(({ before, after }) => ({ before: Math.round(before), after: Math.round(after) }));
    await startSeason(bot.club, week.moderator, 1);
    await beat(one, two);
    expect(
      textOf(await recap(week))
        .split("\n")
        .slice(1),
    ).toEqual([
      `📈 Biggest climb: Two, up ${winner.after - winner.before}`,
      `😮 Upset! Two (${winner.before}) beat One (${loser.before}).`,
    ]);
  });

  it("shares a title, and neither names nor passes over somebody who stays unnamed or has been deleted", async () => {
    const week = await newWeek();
    const { one, two, three, manager } = week;
    for (const winner of [one, one, two, two]) await beat(winner, manager);
    await beat(one, three, THRILLER, "rated:false");
    await beat(two, three, ROUT, "rated:false");
    await bot.db.update(players).set({ unnamed: true }).where(eq(players.id, one.id));
    const shared = textOf(await recap(week));
    expect(shared).toMatch(/Mystery player, Two share the crown.*Two beat 🔴 Three/s);
    expect(shared).not.toContain("One");

    week.monday += 7;
    for (const winner of [two, two, two, three]) await beat(winner, manager);
    await beat(three, manager, ROUT);
    await ask(week);
    await deletePerson(bot.club, two.id);
    await bot.settle();
    expect(textOf(recapsIn(week)[1])).toMatch(/👑 Mystery player won the week/u);
  });

  it("leaves out a hidden channel's games and tournaments, and waits for Discord to say which is hidden", async () => {
    const week = await newWeek({ seasonEndsAt: bot.time + 21 * DAY });
    const [staff, open] = ["staff", "open"].map((name) => bot.world.addChannel(name, week.guildId));
    await beat(week.one.in(staff), week.two.in(staff), THRILLER);
    await beat(week.one.in(open), week.three.in(open), ROUT);
    await bot.pass(7 * DAY);
    await week.one.in(staff).type("/kalah tournament name:Secret");
    await week.two.in(open).type("/kalah tournament name:Cup");
    staff.denied = ["ViewChannel"];
    const refuse = new ApiError(503, 0, "Service Unavailable");
    bot.standIn.injectFault = ({ method }) => (method === "GET" ? { refuse } : undefined);
    await ask(week);
    await bot.settle();
    expect(recapsIn(week)).toEqual([]);
    bot.standIn.injectFault = () => undefined;
    await bot.pass(2 * MINUTE);
    const text = textOf(recapsIn(week)[0]);
    expect(text).toMatch(/One beat 🔴 Three.*Coming up\n🏆 Cup https\S+\n⏳ The season ends on <t:/s);
    expect(text).not.toMatch(/Two|Secret|👑/u);
  });

  it("tells of the puzzle and the vote game", async () => {
    const week = await newWeek();
    const { one, two, three } = week;
    await bot.win(week);
    vi.spyOn(daily, "solversBetween").mockResolvedValue([one.id, two.id, three.id]);
    vi.spyOn(daily, "serverStreak").mockResolvedValue(12);
    vi.spyOn(streaks, "longestStreaks").mockResolvedValue([
      { playerId: three.id, days: 30 },
      { playerId: one.id, days: 9 },
      { playerId: two.id, days: 2 },
    ]);
    vi.spyOn(votes, "votesBetween").mockResolvedValue({ level: 3, voters: 8, beaten: [1, 2] });
    expect(
      textOf(await recap(week))
        .split("\n")
        .slice(1),
    ).toEqual([
      "🧩 3 people solved a daily puzzle. The server's streak reached 12 days!",
      "🔥 Days in a row: One 9",
      "🗳️ The server beat Sprout in the vote game!",
    ]);
  });

  it("goes without a refused picture, and is posted once although Discord's answer is lost", async () => {
    const week = await newWeek();
    await beat(week.one, week.two, ROUT);
    bot.world.refusesPictures = "always";
    const lost = { refuse: new ApiError(503, 0, "Service Unavailable"), applied: true };
    bot.standIn.injectFault = ({ method, files }) =>
      method === "POST" && files.length === 0 ? lost : undefined;
    await recap(week);
    bot.standIn.injectFault = () => undefined;
    await bot.restart(30 * MINUTE);
    await bot.settle();
    bot.world.refusesPictures = "never";
    expect(recapsIn(week).map((post) => [post.files, textOf(post)])).toEqual([
      [[], expect.stringContaining("One beat Two")],
    ]);
    expect(await bot.db.$count(messages, eq(messages.view, "recap"))).toBe(0);
  });

  it("draws one animation at a time, and is dropped if it is switched off while it waits", async () => {
    const first = await newWeek();
    const weeks = [first];
    for (let more = 0; more < 2; more++) {
      const table = bot.server();
      const programme = { ...first.programme, id: table.guildId, channelId: table.channel.id };
      await bot.db.insert(programmes).values(programme);
      weeks.push({ ...first, ...table, programme });
    }
    for (const { one, two } of weeks) await beat(one, two, ROUT);
    for (const week of weeks) await ask(week);
    const pictures = () => weeks.map((week) => recapsIn(week).flatMap(({ files }) => files).length);
    await bot.settle();
    expect(pictures()).toEqual([1, 0, 0]);
    await bot.db.update(programmes).set({ recap: false }).where(eq(programmes.id, weeks[2].guildId));
    for (let turn = 0; turn < 2; turn++) await bot.pass(BETWEEN_ANIMATIONS);
    expect([pictures(), recapsIn(weeks[2])]).toEqual([[1, 1, 0], []]);
  });
});

it("books animations only so far ahead, however many recaps are due", () => {
  const painter = {};
  const times = Array.from({ length: 10_000 }, (_, id) => bookAnimation(painter, String(id), 0, MINUTE));
  const booked = times.filter((at) => at !== null);
  expect([booked.length, booked.at(-1)]).toEqual([MINUTE / BETWEEN_ANIMATIONS + 1, MINUTE]);
  expect(bookAnimation(painter, "7", times[7], MINUTE)).toBe(times[7]);
});
