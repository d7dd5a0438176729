// Five weeks of a server of 40 in Berlin, across the end of summer time and of a month.
// To read every message that the bot posts, set TRANSCRIPT to the name of a file.

import { writeFileSync } from "node:fs";
import { DateTime } from "luxon";
import { beforeAll, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { numberOf } from "../../../../src/club/puzzles/schedule.js";
import { streakOf } from "../../../../src/club/streaks/streaks.js";
import { dayIn, timeOn } from "../../../../src/club/times/calendar.js";
import { pick, seededRandom } from "../../../../src/engine/random.js";
import { useBot } from "../../../support/harness.js";
import { controls, houses, isFinished, labels } from "../../../support/player.js";
import { solveDaily } from "../daily/support.js";
import { leave } from "../privacy/support.js";

const ZONE = "Europe/Berlin";
const MONDAY = dayIn(ZONE, Date.parse("2030-10-07T12:00Z"));
const DAYS = 35;
/** The bot is down from the evening of this day until the second morning after. */
const OUTAGE = 15;
const DELETION = 23;
const HOLIDAY = [10, 11, 12];
const NAMES = `Ada Ben Cleo Dara Eli Fay Gus Hana Ivo Jo Kim Lev Mia Nils Oda Pia Quin Rui Sol Tia
  Uma Vic Wen Xia Yul Zoe Abe Bea Cal Dov Eva Finn Gia Hal Ida Jan Kai Lou Max Noa`.split(/\s+/);

const bot = useBot();
const random = seededRandom(27);
/** Each public message and DM as it was posted. `unasked` ones came while nobody was tapping. */
const posts = [];
let [channel, people, always, away, shy, leaver, forgetful] = [];

const today = () => dayIn(ZONE, bot.time) - MONDAY;
const latest = (action) =>
  bot
    .posted(channel)
    .findLast((message) => controls(message).some(({ custom_id }) => action.test(custom_id)));
const inChannel = () => posts.filter(({ message }) => message.channelId === channel.id);

async function note(unasked) {
  await bot.settle();
  const seen = new Set(posts.map(({ message }) => message));
  for (const message of bot.world.messages.values())
    if (!message.onlyFor && !seen.has(message))
      posts.push({ message, unasked, at: bot.time, day: today(), text: textOf(message) });
}

function textOf(message) {
  return `${message.content}\n${[...labels(message), ...message.files.map(({ name }) => name)].map((label) => `[${label}]`).join(" ")}`;
}

async function until(at) {
  await note(false);
  while (bot.time < at) {
    await bot.pass(Math.min(at - bot.time, HOUR - (bot.time % HOUR)));
    await note(true);
  }
}

async function solve(person, misses) {
  const reply = await person.click(latest(/^daily-solution:|^daily:/), labels(latest(/^daily:/))[0]);
  return houses(reply).length > 0 ? solveDaily(person, reply, misses) : reply;
}

async function vote(person) {
  const board = latest(/^vote:/);
  if (!board) return;
  const choose = (message) => (random() < 0.7 ? houses(message).at(-1) : pick(houses(message), random));
  const ballot = await person.send(board, choose(board).custom_id);
  if (houses(ballot).length > 0) await person.send(ballot, choose(ballot).custom_id);
  await bot.settle();
}

async function playOut(board, pair) {
  while (houses(board).length > 0) await bot.play(pair, board, pick(houses(board), random).label[0]);
}

async function visit(hour) {
  const day = today();
  const isSure = (person) =>
    [always, shy].includes(person) ||
    (person === away && !HOLIDAY.includes(day)) ||
    (person === leaver && day < DELETION) ||
    (person === forgetful && day !== 5);
  for (const [index, person] of people.entries()) {
    const isHere = index < 5 ? isSure(person) && hour === 13 : random() < 2 / (index + 10);
    if (!isHere) continue;
    if (index < 5 || random() < 0.6) {
      const result = await solve(person, index < 5 ? index % 3 : pick([0, 0, 1, 2, 3], random));
      if (random() < 0.03 && labels(result).includes("Share") && person !== shy)
        await person.click(result, "Share");
    }
    await vote(person);
  }
  if (hour === 16 && day % 7 < 5) {
    const one = pick(people.slice(5, 7), random);
    const pair = { one, two: pick(people.slice(7, 9), random) };
    await playOut(await bot.game(pair), pair);
  }
  bot.world.chat(channel.id, 20);
}

/** Two people play one game of the arena, and then pause. */
async function playArena() {
  const post = latest(/^join:/);
  const pair = people.slice(5, 7);
  for (const person of pair) await person.click(post, "Join");
  await until(timeOn(ZONE, MONDAY + today(), 19));
  await bot.pass(MINUTE / 6);
  const board = latest(/^sow:/);
  for (const person of pair) await person.click(post, "Pause");
  const [one, two] = board.content.includes(`**${pair[0].user.name}**'s turn`) ? pair : pair.toReversed();
  await playOut(board, { one, two });
  expect(isFinished(board)).toBe(true);
}

beforeAll(async () => {
  await bot.pass(timeOn(ZONE, MONDAY, 11) - bot.time);
  const { manager, channel: made } = bot.server();
  channel = made;
  people = NAMES.map((name) => bot.player(name, channel));
  [always, away, shy, leaver, forgetful] = people;
  const panel = await manager.click(await manager.type("/kalah lobby"), "Run Kalah here");
  await manager.send(panel, "programme-zone", [ZONE]);
  await manager.send(panel, "programme-seasons", ["month"]);
  await manager.click(panel, "Start");
  await note(true);
  await shy.click(await shy.click(await solve(shy, 0), "My streak"), "Stay unnamed");
  await forgetful.click(await forgetful.click(await solve(forgetful, 0), "My streak"), "Remind me");

  for (let day = 0; day < DAYS; day++) {
    if (day === OUTAGE + 1) continue;
    for (const hour of [13, 16, 18, 21]) {
      await until(timeOn(ZONE, MONDAY + day, hour));
      if (hour !== 18) await visit(hour);
      else if (day === 12) await playArena();
    }
    if (day === DELETION - 1) await leave(leaver);
    if (day === OUTAGE) {
      await note(false);
      await bot.restart(timeOn(ZONE, MONDAY + day + 2, 11) - bot.time);
      await note(true);
    }
  }
  await until(bot.time + HOUR);

  const entries = posts.map(({ message, unasked, at, text }) => {
    const when = DateTime.fromMillis(at, { zone: ZONE }).toFormat("ccc d LLL HH:mm");
    const later = bot.world.messages.has(message.id) ? textOf(message) : "(deleted)";
    const where = message.channelId === channel.id ? "" : ", DM";
    return `--- ${when}${unasked ? ", unasked" : ""}${where}\n${text}${later === text ? "" : `\n... in the end:\n${later}`}`;
  });
  if (process.env.TRANSCRIPT) writeFileSync(process.env.TRANSCRIPT, entries.join("\n"));
}, 10 * MINUTE);

it("posts at most two messages a day by itself, the arena's aside, and pings nobody with them", () => {
  const own = inChannel().filter(
    ({ unasked, day, at }) => unasked && !(day === 12 && at >= timeOn(ZONE, MONDAY + 12, 19)),
  );
  const perDay = Array.from({ length: DAYS }, (_, day) => own.filter((post) => post.day === day).length);
  expect(Math.max(...perDay)).toBe(2);
  expect(own.flatMap(({ message }) => message.notified)).toEqual([]);
});

it("posts each day's puzzle once, at nine by the server's clocks or as soon as the bot is back", () => {
  const puzzles = inChannel().filter(({ unasked, text }) => unasked && text.includes("Daily puzzle #"));
  const days = Array.from({ length: DAYS }, (_, day) => day).filter((day) => day !== OUTAGE + 1);
  expect(puzzles.map(({ at, text }) => [at, Number(/#(\d+)/.exec(text)[1])])).toEqual(
    days.map((day) => [
      timeOn(ZONE, MONDAY + day, day === 0 || day === OUTAGE + 2 ? 11 : 9),
      numberOf(MONDAY + day),
    ]),
  );
  expect(puzzles.at(-1).message.content).toContain(`Server streak: ${days.length} days`);
});

it("posts a recap each Monday, an arena each week, and the season's podium", () => {
  const daysOf = (words) => inChannel().flatMap(({ text, day }) => (text.includes(words) ? day : []));
  expect(daysOf("Last week in Kalah")).toEqual([7, 14, 21, 28]);
  expect(daysOf("[Join]")).toEqual([3, 10, 17, 24, 31]);
  expect(daysOf("Coming up\n🏆 Weekly arena")).toEqual([7, 14, 21, 28]);
  expect(daysOf("Season 1")).toEqual([25]);
});

it("keeps streaks through the outage, and ends them at an absence", async () => {
  const days = async ({ id }) => (await streakOf(bot.club, id)).days;
  expect(await Promise.all([always, away, forgetful, leaver].map(days))).toEqual([
    DAYS - 1,
    DAYS - 14,
    DAYS - 7,
    0,
  ]);
});

it("reminds only the person who asked, on the one evening that they forgot", () => {
  const reminders = posts.filter(({ text }) => text.includes("streak going"));
  expect(reminders.map(({ at, message }) => [at, message.channelId])).toEqual([
    [timeOn(ZONE, MONDAY + 5, 19), bot.world.directChannel(forgetful.id).id],
  ]);
});

it("names nobody who asked to stay unnamed, or has left", () => {
  const naming = ({ user }) => inChannel().filter(({ text }) => text.includes(user.name));
  expect(naming(shy)).toEqual([]);
  expect(naming(leaver).length).toBeGreaterThan(0);
  expect(naming(leaver).filter(({ day }) => day >= DELETION)).toEqual([]);
});

it("finishes vote games, and leaves one board to vote on", () => {
  const boards = bot.posted(channel);
  expect(
    boards.filter(({ content }) => content.includes("best move most often")).length,
  ).toBeGreaterThanOrEqual(3);
  expect(boards.filter(({ content }) => /Vote (for|again)/.test(content)).length).toBeLessThanOrEqual(1);
});

it("goes quiet two weeks after the last visit, and wakes at the next", async () => {
  const lastVisit = today();
  await until(bot.time + 17 * DAY);
  expect(inChannel().at(-1).day).toBe(lastVisit + 14);
  await solveDaily(always, await always.type("/kalah puzzle daily:true"));
  await until(bot.time + DAY);
  expect(inChannel().filter(({ day }) => day === today())[0].text).toContain("Daily puzzle #");
});
