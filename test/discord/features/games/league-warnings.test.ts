import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { loadGame } from "../../../../src/club/games/record.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import { cancelTournament } from "../../../../src/club/tournaments/tournaments.js";
import { players } from "../../../../src/db/schema.js";
import { useBot } from "../../../support/harness.js";
import { boardOf, gameOf, moveEverywhere, startEvent } from "./events.js";

const bot = useBot();

const stamp = (at, style = "R") => `<t:${Math.floor(at / 1000)}:${style}>`;
const remindersIn = (channel, player) =>
  bot
    .posted(channel)
    .filter(({ notified, content }) => notified.includes(player.id) && content.includes("your league games"));

async function remindersByDm(player) {
  const [{ dmChannelId }] = await bot.db.select().from(players).where(eq(players.id, player.id));
  return dmChannelId ? remindersIn({ id: dmChannelId }, player) : [];
}

async function pair(options = "format:league clock:1d", change = {}) {
  const { one, two, three, channel } = bot.server();
  const { id } = await startEvent(bot, three, [one, two], `${options} seeds:4`, change);
  return { ...(await gameOf(bot, [one, two])), channel, id, organiser: three };
}

async function passHours(count) {
  for (let hour = 0; hour < count; hour++) await bot.pass(HOUR);
}

function deleteThread({ id, channelId }) {
  bot.world.remove(id);
  bot.world.channels.delete(channelId);
}

describe("a league's reminder that the channel refuses", () => {
  it("is tried again, ever less often, and never by DM", async () => {
    const { one, channel } = await pair();
    channel.denied = ["SendMessages"];
    await bot.pass(HOUR);
    bot.requests.length = 0;
    for (let minute = 0; minute < 30; minute++) await bot.pass(MINUTE);
    const tries = bot.requests.filter(({ method, path }) => method === "POST" && path.includes(channel.id));
    expect(tries).toHaveLength(8);
    expect(await remindersByDm(one)).toEqual([]);
    channel.denied = [];
    await bot.pass(15 * MINUTE);
    expect(remindersIn(channel, one)).toHaveLength(1);
    await bot.pass(20 * HOUR);
    expect(remindersIn(channel, one)).toHaveLength(1);
  });
});

describe("a league's board that is gone", () => {
  it.each([
    ["thread", true, deleteThread],
    ["message", false, ({ id }) => bot.world.remove(id)],
  ])("is posted again for the reminder, after its %s was deleted", async (_what, threaded, remove) => {
    const { board, channel, record, one, two } = await pair(undefined, { threaded });
    await bot.play({ one, two }, board, "Aa");
    await bot.pass(2 * HOUR);
    remove(board);
    await bot.pass(11 * HOUR);
    const moved = await loadGame(bot.db, record.id);
    expect(moved).toMatchObject({ channelId: channel.id, pausedAt: null });
    expect(moved.messageId).not.toBe(board.id);
    expect(remindersIn(channel, one).map(({ content }) => content)).toEqual([
      expect.stringContaining(`${channel.id}/${moved.messageId}`),
    ]);
    await moveEverywhere(bot, one);
    expect((await loadGame(bot.db, record.id)).step).toBeGreaterThan(2);
  });
});

describe("a league player who missed a board", () => {
  it("is pinged as soon as the limit allows, though no turn waits, and can come back", async () => {
    const { one, channel, id } = await pair("format:league clock:1d twice:true");
    for (const ms of [HOUR, 23 * HOUR]) await bot.pass(ms);
    await bot.pass(30 * MINUTE);
    expect(remindersIn(channel, one)).toHaveLength(1);
    await bot.pass(30 * MINUTE);
    await passHours(2);
    const [, told, ...more] = remindersIn(channel, one);
    expect(more).toEqual([]);
    expect(told.content).toContain("You missed a game in **");
    await one.click(told, "Come back");
    const { entrants } = await loadTournament(bot.db, id);
    expect(entrants.map(({ status }) => status)).toEqual(["playing", "playing"]);
  });

  it("is not pinged about it after coming back", async () => {
    const { one, channel, id } = await pair("format:league clock:1d twice:true");
    for (const ms of [HOUR, 23 * HOUR]) await bot.pass(ms);
    await bot.pass(10 * MINUTE);
    await one.send(bot.posted(channel).at(-1), `join:${id}`);
    await passHours(3);
    expect(remindersIn(channel, one)).toHaveLength(1);
  });

  it("reads it in every reminder, but without the name of another server's league", async () => {
    const [here, there] = [bot.server(), bot.server()];
    const me = here.one;
    await startEvent(bot, here.three, [me, here.two], "format:league clock:2d twice:true", { name: "Ours" });
    await moveEverywhere(bot, here.two);
    for (const ms of [HOUR, DAY, 23 * HOUR, MINUTE, HOUR, MINUTE]) await bot.pass(ms);
    await startEvent(bot, there.three, [me, there.two], "format:league clock:3d");
    await moveEverywhere(bot, there.two);
    await bot.pass(DAY);
    const said = [here, there].map(({ channel }) => remindersIn(channel, me).map(({ content }) => content));
    expect(said[0].at(-1)).toContain("You missed a game in **Ours**");
    expect(said[1]).toEqual([expect.stringContaining("You missed a game in 1 other league")]);
    expect(said[1][0]).not.toContain("Ours");
  });
});

describe("the end of an event", () => {
  const RULE = "5 seeds ahead wins";

  /** A week's league, in which a turn of three days begins two days before the end. */
  async function nearTheEnd() {
    const table = await pair("format:league clock:3d", { lengthMs: 7 * DAY });
    const { one, two, board, id } = table;
    await bot.play(table, board, "Aa");
    expect(board.content).not.toContain(RULE);
    await bot.pass(2.5 * DAY);
    await moveEverywhere(bot, one);
    expect(board.content).toMatch(/Time's up.*5 seeds ahead wins/s);
    await bot.pass(2.5 * DAY);
    await moveEverywhere(bot, two);
    return { ...table, endsAt: (await loadTournament(bot.db, id)).endsAt };
  }

  it("takes the place of a later deadline, and is reminded of a day before", async () => {
    const { one, board, channel, endsAt } = await nearTheEnd();
    expect(board.content).toContain(`End date: ${stamp(endsAt, "f")}.`);
    const before = remindersIn(channel, one).length;
    await bot.pass(DAY + HOUR);
    const [reminder] = remindersIn(channel, one).slice(before);
    for (const { content } of [board, reminder]) {
      expect(content).toContain(`League ends ${stamp(endsAt)}`);
      expect(content).toContain(RULE);
      expect(content).not.toContain("Time's up");
    }
  });

  it.each([
    [13, "Start or lose"],
    [11, "League ends"],
  ])("with %i hours for a first move is shown as: %s", async (hours, words) => {
    const { one, board, id } = await pair("format:league clock:3d", { lengthMs: 2 * DAY });
    await bot.pass(2 * DAY - hours * HOUR);
    await moveEverywhere(bot, one);
    expect(board.content).toContain(`${words} ${stamp((await loadTournament(bot.db, id)).endsAt)}`);
  });

  it("leaves the boards of a league that was called off", async () => {
    const { record, id, organiser } = await nearTheEnd();
    await cancelTournament(bot.club, id, { id: organiser.id, managesServerId: null });
    await bot.pass(MINUTE);
    const { content } = boardOf(bot, record);
    expect(content).toContain("Time's up");
    expect(content).not.toMatch(/League ends|End date/);
  });
});
