import { describe, expect, it, vi } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../src/club/club.js";
import { reportAlive } from "../../../src/club/games/outages.js";
import { loadTournament } from "../../../src/club/tournaments/record.js";
import { ApiError } from "../../../src/sandbox/api-error.js";
import { gameIdOf, useBot } from "../../support/harness.js";
import { control, houses, labels } from "../../support/player.js";

const bot = useBot();
const UNAVAILABLE = new ApiError(503, 0, "Service Unavailable");
const secondsLeft = (board) => Number(/<t:(\d+):R>/.exec(board.content)[1]) - Math.floor(bot.time / 1000);
const messages = () => bot.logs.splice(0).map(({ msg }) => msg);

function refuse(pattern, error = UNAVAILABLE) {
  bot.standIn.injectFault = ({ method, path }) =>
    pattern.test(`${method} ${path}`) ? { refuse: error } : undefined;
}

function mend() {
  bot.standIn.injectFault = () => undefined;
}

/** Lets time go by in the steps of a running bot, with nothing said of whether that is an outage. */
async function live(seconds) {
  for (let passed = 0; passed < seconds; passed += 2) {
    bot.time += 2 * SECOND;
    await bot.settle();
  }
}

/** A click whose answer nobody waits for. */
async function press(player, board, name) {
  const before = bot.requests.length;
  const { token } = bot.standIn.interactions.component(player.user, board, control(board, name).custom_id);
  await expect.poll(() => bot.requests.slice(before).some(({ path }) => path.includes(token))).toBe(true);
  await bot.settle();
}

/** A rated game in which `one` is on turn. Any game from an earlier test has ended. */
async function running(clock = "0.5+0", traits = {}) {
  await bot.pass(3 * DAY);
  const table = bot.server(traits);
  const board = await bot.play(table, await bot.game(table, `clock:${clock}`), "Aa");
  await bot.settle();
  return { ...table, board };
}

/** A tournament whose channel has just stopped taking the bot's posts. */
async function refusedTournament(size, clock) {
  await bot.pass(3 * DAY);
  const { channel, guildId } = bot.server();
  const players = Array.from({ length: size }, (_, index) => bot.player(`P${index}`, channel));
  const post = await players[0].type(`/kalah tournament clock:${clock} rounds:1`);
  const id = gameIdOf(post);
  for (const player of players) await player.click(post, "Join");
  await players[0].click(post, "Start");
  channel.denied = ["SendMessages"];
  await bot.settle();
  return { channel, guildId, players, load: async () => (await loadTournament(bot.db, id)).games };
}

async function expectLossAfter(board, seconds) {
  await bot.pass((seconds - 1) * SECOND);
  expect((await bot.record(board)).endedAt).toBeNull();
  await bot.pass(SECOND);
  expect(board.content).toContain("ran out of time");
}

describe("while the REST API answers 503", () => {
  it("stops the clock of a player who is thinking, and says so in the log", async () => {
    const { board } = await running();
    refuse(/./);
    await live(40);
    mend();
    await live(2);
    expect(secondsLeft(board)).toBe(30);
    expect(messages()).toEqual(
      expect.arrayContaining([
        "Discord's REST API is not answering, so clocks are stopped until it does",
        "Discord's REST API is answering again",
      ]),
    );
    await expectLossAfter(board, 30);
  });

  it("gives back an outage that was over before the deadline", async () => {
    const { board } = await running();
    refuse(/./);
    await live(16);
    mend();
    await live(2);
    expect(secondsLeft(board)).toBe(30);
  });

  it("takes a move that does arrive, and charges neither player", async () => {
    const { board, one } = await running();
    refuse(/./);
    await live(36);
    await press(one, board, "F");
    await live(36);
    mend();
    await live(2);
    expect(board.content).toContain("South · ⏱ 0:30");
    expect([(await bot.record(board)).moves, secondsLeft(board)]).toEqual(["AaF", 30]);
  });
});

describe("while the gateway is silent", () => {
  it("lets no flag fall, and drops the click that comes when the connection resumes", async () => {
    const { board, one } = await running("1+0");
    bot.standIn.gateway.silence();
    bot.standIn.interactions.component(one.user, board, control(board, "F").custom_id);
    await bot.pass(75 * SECOND);
    expect(messages()).toContain(
      "The gateway of shard 0 is not answering, so clocks are stopped until it does",
    );
    bot.standIn.gateway.drop();
    await expect.poll(() => bot.bot.heartbeat.connected().ids).toEqual([0]);
    await bot.settle();
    expect(messages()).toContain("An interaction arrived too late to be answered, and was dropped");
    expect([(await bot.record(board)).moves, secondsLeft(board)]).toEqual(["Aa", 60]);
    await expectLossAfter(board, 60);
  });
});

it("stops a server's clocks while Discord says that it is down", async () => {
  const { board, guildId } = await running();
  // Events arrive in order, so the bot has heard one once it has answered a later command.
  const heard = () => bot.server().one.type("/kalah help");
  await bot.pass(10 * SECOND);
  bot.standIn.gateway.beginOutage(guildId);
  await heard();
  await bot.pass(10 * MINUTE);
  bot.standIn.gateway.addBot(guildId);
  await heard();
  await bot.settle();
  expect(secondsLeft(board)).toBe(20);
  await expectLossAfter(board, 20);
});

describe("a board that has not arrived", () => {
  it.each([
    ["the opponent's", "F", "Two"],
    ["the mover's own, after an extra move", "B", "One"],
  ])("stops its player's clock: %s", async (_name, move, loser) => {
    const { board, one } = await running();
    refuse(/callback$|^PATCH/);
    await press(one, board, move);
    await bot.pass(20 * SECOND);
    await bot.pass(HOUR);
    mend();
    await bot.pass(MINUTE);
    expect(secondsLeft(board)).toBe(30);
    await expectLossAfter(board, 30);
    expect(board.content).toContain(`**${loser}** ran out`);
  });

  it("costs nothing when it is merely slow, and then shows the true deadline", async () => {
    const { board, one } = await running();
    bot.standIn.injectFault = ({ path }) => {
      if (path.endsWith("/callback")) bot.time += 2 * SECOND;
    };
    await one.click(board, "F");
    mend();
    await bot.settle();
    expect(secondsLeft(board)).toBe(30);
  });

  it("is replaced by one that its player asks for, which starts the clock", async () => {
    const { board, one, two } = await running("30+0", { restriction: "user-install" });
    await bot.pass(20 * MINUTE);
    await one.type("/kalah move f");
    await bot.pass(5 * HOUR);
    const away = two.in(bot.server().channel);
    expect(secondsLeft(await away.click(await away.type("/kalah games"), "Post 1"))).toBe(1800);
    await bot.pass(30 * MINUTE);
    expect(await bot.record(board)).toMatchObject({ endReason: "time", outcome: "first" });
  });

  it("ends the game with no result after a day", async () => {
    const { board, one, two } = await running("30+0", { restriction: "user-install" });
    await bot.pass(20 * MINUTE);
    await one.type("/kalah move f");
    await bot.pass(DAY);
    expect((await bot.record(board)).endedAt).toBeNull();
    await bot.pass(HOUR);
    expect(await bot.record(board)).toMatchObject({ outcome: null, ratingChanges: [] });
    expect((await two.click(board, "B")).content).toContain("could not be shown for more than a day");
  });

  it("is not given up because the bot was down for days", async () => {
    const { board, one } = await running();
    await one.type("/kalah move f");
    await bot.restart(3 * DAY);
    await bot.settle();
    expect([board.content, secondsLeft(board)]).toEqual([expect.stringContaining("**Two** to move"), 30]);
  });

  it("forfeits nobody in a tournament, and is posted once the bot may", async () => {
    await bot.pass(3 * DAY);
    const { one, two, channel } = bot.server();
    const post = await one.type("/kalah tournament clock:1+0 start:10m");
    const id = gameIdOf(post);
    for (const player of [one, two]) await player.click(post, "Join");
    // The permission goes just after the start's own check of it.
    bot.standIn.injectFault = ({ method }) => {
      if (method === "POST") channel.restriction = "no-access";
    };
    for (const wait of [10 * MINUTE, 10 * MINUTE, HOUR]) await bot.pass(wait);
    expect((await loadTournament(bot.db, id)).games).toMatchObject([{ endReason: null }]);
    bot.standIn.injectFault = () => undefined;
    channel.restriction = undefined;
    await bot.pass(MINUTE);
    const board = bot.posted(channel).at(-1);
    expect([houses(board).length, secondsLeft(board)]).toEqual([6, 180]);
  });

  it.each([0, 1])(
    "is not started by player %i from another channel, if it is a first board",
    async (poster) => {
      const { players, guildId, load } = await refusedTournament(2, "1+0");
      const [{ firstId }] = await load();
      const asker = players.find(({ id }) => (id === firstId) === (poster === 0));
      const away = asker.in(bot.world.addChannel("elsewhere", guildId));
      const board = await away.click(await away.type("/kalah games"), "Post 1");
      expect(board.onlyFor).toBe(away.id);
      if (poster === 0) await away.click(board, "A");
      await bot.pass(HOUR);
      expect(await load()).toMatchObject([{ endReason: null }]);
    },
  );

  it("is not replaced by one that the opponent posts in another channel", async () => {
    const { board, one, guildId } = await running("30+0", { restriction: "user-install" });
    await bot.pass(20 * MINUTE);
    await one.type("/kalah move f");
    const away = one.in(bot.world.addChannel("elsewhere", guildId));
    await away.click(await away.type("/kalah games"), "Post 1");
    await bot.pass(HOUR);
    expect((await bot.record(board)).endedAt).toBeNull();
  });

  it("is tried again after its alert is refused too", async () => {
    const { channel } = await refusedTournament(2, "1d");
    for (const wait of [10 * MINUTE, 10 * MINUTE]) await bot.pass(wait);
    channel.denied = [];
    await bot.pass(10 * MINUTE);
    expect(houses(bot.posted(channel).at(-1))).toHaveLength(6);
  });

  it("is given up after a day, although each try moves the deadline on", async () => {
    const { load } = await refusedTournament(2, "180+0");
    for (let hours = 0; hours < 26; hours += 2) await bot.pass(2 * HOUR);
    expect(await load()).toMatchObject([{ endReason: null }]);
    await bot.pass(2 * HOUR);
    expect(await load()).toMatchObject([{ endReason: "undelivered", outcome: null }]);
  });

  it("costs a refusal a minute, however many boards the channel is owed", async () => {
    const { channel } = await refusedTournament(16, "5+0");
    const before = bot.requests.length;
    await live(50);
    expect(bot.requests.slice(before).filter(({ refused }) => refused)).toEqual([]);
    channel.denied = [];
    await bot.pass(5 * MINUTE);
    expect(bot.posted(channel).filter((message) => houses(message).length > 0)).toHaveLength(8);
  });

  it("goes to the channel when a thread would take minutes", async () => {
    const table = bot.server();
    await table.manager.click(await table.manager.type("/kalah settings"), "Give each game a thread");
    refuse(/threads$/, new ApiError(429, 0, "You are being rate limited.", 219));
    const board = await bot.game(table, "clock:0.5+0");
    await bot.settle();
    expect([houses(board).length, secondsLeft(board)]).toEqual([6, 30]);
  });
});

describe("a move that was made in time", () => {
  it("is waited for, and its time given back if it cannot be saved", async () => {
    const { board, one } = await running();
    await bot.pass(20 * SECOND);
    const stalled = {};
    const spy = vi
      .spyOn(bot.bot.heartbeat, "beforeServing")
      .mockImplementationOnce(() => new Promise((_, reject) => Object.assign(stalled, { reject })));
    bot.standIn.interactions.component(one.user, board, control(board, "F").custom_id);
    await expect.poll(() => stalled.reject).toBeDefined();
    for (let step = 0; step < 8; step++) {
      bot.time += 2 * SECOND;
      await bot.bot.scheduler.round();
    }
    stalled.reject(new Error("The query timed out."));
    spy.mockRestore();
    await bot.bot.scheduler.idle();
    await bot.settle();
    expect([bot.errors().length, secondsLeft(board)]).toEqual([1, 10]);
  });
});

describe("when the system clock is wrong", () => {
  it.each(["the scheduler", "a click", "a restart"])(
    "nobody banks the hour, if %s comes first",
    async (first) => {
      const table = await running("5+0");
      await bot.pass(20 * SECOND);
      bot.time -= HOUR;
      if (first === "a restart") await bot.restart();
      if (first !== "a click") await bot.settle();
      await bot.play(table, table.board, "B");
      expect(secondsLeft(table.board)).toBe(280);
      await bot.play(table, table.board, "C");
      expect(table.board.content).toContain("South · ⏱ 4:40");
      await expectLossAfter(table.board, 300);
    },
  );

  it.each([HOUR, -HOUR])("a step of %i ms while an outage is being given back is noticed", async (step) => {
    const { board } = await running("5+0");
    await bot.pass(20 * SECOND);
    bot.time += 10 * SECOND;
    const now = vi.fn(() => bot.time);
    now.mockImplementationOnce(() => {
      bot.time += step;
      return bot.time - step;
    });
    await reportAlive({ db: bot.db, now }, { count: 1, id: 0 }, bot.time - 10 * SECOND);
    await bot.settle();
    expect(((await bot.record(board)).deadline - bot.time) / SECOND).toBeCloseTo(280, -1);
  });

  it("the computer still moves", async () => {
    const board = await bot.server().one.type("/kalah play level:1 first:opponent");
    await bot.settle();
    bot.time -= HOUR;
    await bot.settle();
    await bot.pass(SECOND);
    expect((await bot.record(board)).moves).not.toBe("");
  });

  it.each([HOUR, -HOUR])("clicks are judged by Discord's clock, %i ms from the host's", async (skew) => {
    const table = await running("1d");
    const { board, one } = table;
    const discordTime = vi.spyOn(bot.world, "now").mockImplementation(() => bot.time + skew);
    await bot.restart();
    const fresh = bot.standIn.interactions.component(one.user, board, control(board, "B").custom_id);
    expect(await fresh.answered).toBe(7);

    discordTime.mockImplementation(() => bot.time + skew - 4 * SECOND);
    const late = press(one, board, "F");
    discordTime.mockImplementation(() => bot.time + skew);
    await late;
    discordTime.mockRestore();
    expect([(await bot.record(board)).moves, labels(board)]).toEqual([
      "AaB",
      expect.arrayContaining(["B · 0"]),
    ]);
    await bot.restart();
  });
});
