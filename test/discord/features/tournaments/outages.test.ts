import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it } from "vitest";
import { DAY, HOUR, inTransaction, MINUTE, SECOND } from "../../../../src/club/club.js";
import { advanceTournament } from "../../../../src/club/tournaments/advance.js";
import { giveTimeBack } from "../../../../src/club/tournaments/outages.js";
import { tournaments } from "../../../../src/db/schema.js";
import { useBot } from "../../../support/harness.js";
import { started } from "./started.js";

const bot = useBot();
afterEach(() => bot.db.update(tournaments).set({ state: "cancelled", dueAt: null }));

/** Restarts the bot, and returns the messages that it then posts in the channel. */
async function postedAfter(downMs, { channel, wait }) {
  const before = bot.posted(channel).length;
  await bot.restart(downMs);
  await wait(0);
  return bot.posted(channel).slice(before);
}

const passTo = (at) => bot.pass(at - bot.time);
const resumesAt = async ({ load }) => (await load()).outages.at(-1).resumesAt;

async function swissInBreak() {
  const event = await started(bot, "ABCD", "rounds:3 clock:5+3");
  await event.playRound("ABCD");
  await event.wait(0);
  return event;
}

describe("a Swiss in a break", () => {
  it("gets a restart's seconds back, and says nothing", async () => {
    const event = await swissInBreak();
    const { nextRoundAt } = await event.load();
    expect(await postedAfter(8 * SECOND, event)).toEqual([]);
    expect((await event.load()).nextRoundAt).toBe(nextRoundAt + 8 * SECOND);
  });

  it("tells its players when it goes on after some minutes", async () => {
    const event = await swissInBreak();
    const [told, ...more] = await postedAfter(4 * MINUTE, event);
    const time = `<t:${(await resumesAt(event)) / SECOND}:R>`;
    expect([told.content, event.message.content]).toEqual(Array(2).fill(expect.stringContaining(time)));
    expect([told.content.match(/<@/g).length, more]).toEqual([4, []]);
    expect(await postedAfter(5 * SECOND, event)).toEqual([]);
    await passTo(await resumesAt(event));
    expect(await event.boards()).toEqual([]);
    await event.wait(MINUTE);
    expect(await event.boards()).toHaveLength(2);
  });

  it("goes on after two hours with those who are back, and forfeits nobody", async () => {
    const event = await swissInBreak();
    const { A, B } = event.players;
    const [told] = await postedAfter(2 * HOUR, event);
    expect((await A.click(told, "I'm here")).content).toContain("The break ends");
    await B.click(event.message, "I'm here");
    await event.press("C", "join");
    await passTo(await resumesAt(event));
    await event.wait(MINUTE);
    const { round, games, entrants, recalledAt } = await event.load();
    expect([round, games.length, recalledAt]).toEqual([2, 3, null]);
    expect(entrants.map(({ status }) => status)).toEqual(["playing", "playing", "playing", "paused"]);
  });

  it("counts who is back, and goes on a minute after the last of them", async () => {
    const event = await swissInBreak();
    await postedAfter(2 * HOUR, event);
    for (const name of "ABC") await event.press(name, "here");
    await event.wait(0);
    expect(event.message.content).toContain("Back so far: 3 of 4");
    await event.press("D", "join");
    await bot.settle();
    const goesOn = expect.stringContaining(`(<t:${(bot.time + MINUTE) / SECOND}:R>)`);
    const told = bot.posted(event.channel).at(-1).content;
    expect([event.message.content, told, told.match(/<@/g).length]).toEqual([goesOn, goesOn, 4]);
    await event.wait(2 * MINUTE);
    expect(await event.boards()).toHaveLength(2);
  });

  it("ends with its table as it stands if half of them stay away", async () => {
    const event = await swissInBreak();
    const table = await event.rows();
    await postedAfter(2 * HOUR, event);
    for (const name of "CD") await event.press(name, "here");
    await passTo(await resumesAt(event));
    expect([(await event.load()).state, await event.rows()]).toEqual(["finished", table]);
  });
});

describe("a game under way", () => {
  async function begun(names) {
    const event = await started(bot, names, "rounds:2 clock:1+0");
    const boards = await event.boards();
    for (const table of boards) await bot.play(table, table.board, "Aa");
    await bot.settle();
    return { event, boards };
  }

  it("costs neither player time until play goes on", async () => {
    const { event, boards } = await begun("AB");
    const [{ board, one }] = boards;
    await postedAfter(3 * MINUTE, event);
    const deadline = (await resumesAt(event)) + MINUTE;
    expect((await bot.record(board)).deadline).toBe(deadline);
    await one.click(board, "F");
    expect(await bot.record(board)).toMatchObject({ deadline, firstMs: MINUTE });
  });

  it("keeps its time when a move and a press end the wait early, even after a restart", async () => {
    const { event, boards } = await begun("AB");
    const [{ board, one, two }] = boards;
    await postedAfter(HOUR, event);
    await postedAfter(20 * SECOND, event);
    await two.click(event.message, "I'm here");
    await bot.settle();
    await one.click(board, "F");
    await bot.pass(30 * SECOND);
    const at = await resumesAt(event);
    expect(at).toBeLessThanOrEqual(bot.time + MINUTE);
    expect(await bot.record(board)).toMatchObject({ deadline: at + MINUTE, firstMs: MINUTE });
  });

  it("is decided by the stores, unrated, if one of its players does not come back", async () => {
    const { event, boards } = await begun("ABCD");
    await postedAfter(HOUR, event);
    const [left, kept] = boards;
    // A move says as much as the button.
    await bot.play(left, left.board, "F");
    await bot.play(kept, kept.board, "Ff");
    await passTo(await resumesAt(event));
    expect((await event.load()).games[0]).toMatchObject({ outcome: "draw", stakes: "casual" });
    expect(left.board.content).toContain("not everybody came back");
    expect(await bot.record(kept.board)).toMatchObject({ endedAt: null, deadline: bot.time + MINUTE });
  });
});

describe("an arena", () => {
  it("gets each moment back once, however the outage is reported", async () => {
    const event = await started(bot, "AB", "format:arena length:10m");
    const { endsAt, id } = await event.load();
    const from = bot.time;
    const before = bot.posted(event.channel).length;
    for (const [since, until] of [
      [0, 1],
      [1, 3],
      [2, 12],
      [0, 12],
    ]) {
      bot.time = from + until * MINUTE;
      const outage = { affects: () => eq(tournaments.id, id), since: from + since * MINUTE, until: bot.time };
      await inTransaction(bot.club, (club) => giveTimeBack(club, outage));
    }
    expect((await event.load()).endsAt).toBe(endsAt + (12 + 5) * MINUTE);
    await bot.settle();
    const told = bot.posted(event.channel).slice(before);
    expect(told.filter(({ content }) => content.includes("clocks are stopped until"))).toHaveLength(1);
  });

  it("keeps its length when everybody is back early", async () => {
    const event = await started(bot, "AB", "format:arena length:10m");
    const left = (await event.load()).endsAt - bot.time;
    await postedAfter(HOUR, event);
    for (const name of "AB") await event.press(name, "here");
    await bot.settle();
    // The ten seconds that `postedAfter` waits fall in the recess.
    expect((await event.load()).endsAt).toBe(bot.time + MINUTE + left);
  });

  it("does not wait for an outage that was only a wrong clock", async () => {
    const event = await started(bot, "A", "format:arena length:10m");
    const { endsAt } = await event.load();
    await postedAfter(30 * DAY, event);
    await postedAfter(-30 * DAY, event);
    expect(await event.load()).toMatchObject({ endsAt, outages: [], recalledAt: null });
  });
});

describe("a league", () => {
  it("moves its end date, and pings nobody for it", async () => {
    const event = await started(bot, "AB", "format:league length:7d");
    const [table] = await event.boards();
    const { endsAt } = await event.load();
    await bot.play(table, table.board, "Aa");
    const posted = await postedAfter(10 * DAY, event);
    expect(posted.filter(({ content }) => content.includes("connection"))).toEqual([]);
    expect(await event.load()).toMatchObject({ state: "running", endsAt: endsAt + 10 * DAY });
    expect(event.message.content).toContain(`<t:${(endsAt + 10 * DAY) / SECOND}:`);
    expect(await bot.record(table.board)).toMatchObject({ endedAt: null, eventEndsAt: endsAt + 10 * DAY });
  });

  it("is finished even if its end date comes in the middle of a step", async () => {
    const event = await started(bot, "AB", "format:league length:7d");
    const { id } = await event.load();
    const endsAt = bot.time + HOUR;
    await bot.db.update(tournaments).set({ endsAt, dueAt: bot.time }).where(eq(tournaments.id, id));
    let looks = 0;
    await advanceTournament({ ...bot.club, now: () => (looks++ === 0 ? endsAt - 1 : endsAt) }, id);
    await passTo(endsAt);
    expect((await event.load()).state).toBe("finished");
  });
});

it("cannot store an unfinished tournament that is never due", async () => {
  const { id } = await (await started(bot, "AB", "clock:5+3")).load();
  await expect(
    bot.db.update(tournaments).set({ dueAt: null }).where(eq(tournaments.id, id)),
  ).rejects.toMatchObject({
    cause: { constraint: "tournaments_never_stuck" },
  });
});
