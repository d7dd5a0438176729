import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { loadGame } from "../../../../src/club/games/record.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";

const bot = useBot();

/** A tournament that has started, of players who are seeded in the order of their one-letter names. */
async function started(names, options) {
  const { channel, manager, three: organiser } = bot.server();
  const players = Object.fromEntries([...names].map((name) => [name, bot.player(name, channel)]));
  const message = await organiser.type(`/kalah tournament ${options}`);
  const id = gameIdOf(message);
  const press = (name, action) => players[name].send(message, `${action}:${id}`);
  for (const name of names) await press(name, "join");
  await organiser.click(message, "Start");
  const load = () => loadTournament(bot.db, id);
  const byId = (playerId) => Object.values(players).find((player) => player.id === playerId);
  const wait = async (ms) => {
    await bot.pass(ms);
    // Boards are posted a little apart, and the table a little later.
    for (let step = 0; step < 2; step++) await bot.pass(5 * SECOND);
  };
  const boards = async () =>
    (await load()).games
      .filter(({ endedAt }) => endedAt === null)
      .map(({ firstId, secondId, messageId }) => ({
        one: byId(firstId),
        two: byId(secondId),
        board: bot.world.message(messageId),
      }));

  /** Those who come move on every board, and the earlier name wins unless `draws`. */
  async function playRound(comers, { draws = false } = {}) {
    for (const table of await boards()) {
      const { one, two, board } = table;
      if (!comers.includes(one.user.name) || (await bot.record(board)).moves !== "") continue;
      await one.click(board, "A");
      if (!comers.includes(two.user.name)) continue;
      await two.click(board, "a");
      if (!draws) await bot.resign(one.user.name < two.user.name ? two : one, board);
      else for (const player of [one, two]) await player.send(board, `draw:${gameIdOf(board)}:2`);
    }
  }
  async function playOn(comers, options) {
    for (let step = 0; step < 40 && (await load()).state === "running"; step++) {
      await playRound(comers, options);
      await wait(MINUTE);
    }
    await wait(0);
  }
  const rows = async () => (await load()).table.map(({ name, rank, points }) => [name, rank, points]);
  const moderate = async (action) => {
    await manager.send(await manager.type("/kalah moderate"), action);
    await wait(0);
  };
  const add = (name) => Object.assign(players, { [name]: bot.player(name, channel) });
  await wait(0);
  return { message, channel, players, add, press, load, wait, boards, playRound, playOn, rows, moderate };
}

describe("who wins", () => {
  /** A rests in the first round. B moves once and withdraws, and C never comes. */
  async function lastPlayerLeft() {
    const event = await started("ABC", "format:round-robin clock:5+0");
    const [{ one, board }] = await event.boards();
    await one.click(board, "A");
    await event.press(one.user.name, "withdraw-sure");
    await event.wait(3 * MINUTE);
    await event.wait(3 * MINUTE);
    return { ...event, leaver: one.user.name };
  }

  it("is the only player left, who is paid the last walkovers and answers the roll call", async () => {
    const { message, channel, players, leaver, rows, wait } = await lastPlayerLeft();
    const call = bot.posted(channel).at(-1);
    expect(call.notified).toEqual([players.A.id]);
    await players.A.click(call, "I'm here");
    await wait(0);
    expect((await rows()).slice(0, 2)).toEqual([
      ["A", 1, 2],
      [leaver, null, 1],
    ]);
    expect(message.content).toContain("**A** wins");
  });

  it("is nobody, if that player is not there either", async () => {
    const { message, rows, wait, load } = await lastPlayerLeft();
    await wait(3 * MINUTE);
    expect([(await load()).state, (await rows()).map(([, rank]) => rank)]).toEqual([
      "finished",
      [null, null, null],
    ]);
    expect(message.content).not.toContain("** wins");
  });

  it("is not decided by a roll call that the bot was down for", async () => {
    const { rows, wait, press } = await lastPlayerLeft();
    await bot.restart(HOUR);
    await wait(MINUTE);
    await press("A", "here");
    await wait(0);
    expect((await rows())[0]).toEqual(["A", 1, 2]);
  });

  it("is not somebody who lost, and then moved second in the rounds that nobody came to", async () => {
    const { playRound, playOn, rows } = await started("ABCDEF", "clock:3+2");
    await playRound("ABCDEF");
    await bot.restart(6 * HOUR);
    await playOn("");
    expect((await rows()).map(([name, , points]) => name + points)).toEqual([
      "A1",
      "B1",
      "C1",
      "D0",
      "E0",
      "F0",
    ]);
  });

  it.each([
    [false, [1, 1]],
    [true, [2, 1]],
  ])(
    "is the leader who moves second on a last board without a move only if they were there: %s",
    async (there, points) => {
      const { playRound, playOn, wait, boards, rows } = await started("ABCD", "rounds:2 clock:5+0");
      await playRound("ABCD");
      await wait(MINUTE);
      const { one, two, board } = (await boards()).find((table) => table.one.user.name < "C");
      await wait(3 * MINUTE);
      expect(board.content).toContain("may lapse");
      expect(await one.click(board, "I'm here")).toMatchObject(privateTo(one, /not need/));
      if (there) await two.click(board, "I'm here");
      await playOn("");
      const all = await rows();
      expect([two, one].map(({ user }) => all.find(([name]) => name === user.name)[2])).toEqual(points);
    },
  );

  it.each(["AB", "AC", "BC"])("is both of %s, if they draw and the third never comes", async (comers) => {
    const { message, rows, playOn } = await started("ABC", "format:round-robin clock:5+0");
    await playOn(comers, { draws: true });
    expect((await rows()).slice(0, 2)).toEqual([...comers].map((name) => [name, 1, 1.5]));
    expect(message.content).toContain("share first place");
  });

  it.each([
    ["swiss", "AB"],
    ["swiss", "ABCDE"],
    ["round-robin", "ABC"],
    ["arena length:10m", "ABC"],
  ])("is nobody if nobody moves, in the format %s with %s", async (format, names) => {
    const { message, rows, playOn, load } = await started(names, `format:${format} clock:5+0`);
    await playOn("");
    expect([(await load()).state, (await rows()).filter(([, rank]) => rank !== null)]).toEqual([
      "finished",
      [],
    ]);
    expect(message.content).not.toMatch(/\*\* wins|share first/);
  });
});

describe("the no-show limit", () => {
  it.each([
    ["clock:90+30", 3 * MINUTE],
    ["clock:1+0", 3 * MINUTE],
    ["clock:6h", 6 * HOUR],
    ["clock:7d", DAY],
    ["format:arena", MINUTE],
    ["format:league clock:2d", 2 * DAY],
  ])("is the same for both players with %s", async (options, limit) => {
    const { boards, load } = await started("AB", options);
    const [{ one, two, board }] = await boards();
    const secondsLeft = async () => Math.round(((await bot.record(board)).deadline - bot.time) / SECOND);
    // The board has been up for a few seconds.
    expect(limit / SECOND - (await secondsLeft())).toBeOneOf([0, 5, 10]);
    await one.click(board, "A");
    expect(await secondsLeft()).toBe(limit / SECOND);
    await bot.pass(limit);
    expect((await load()).games[0]).toMatchObject({ endReason: "forfeit", noShowId: two.id });
  });

  it("comes with an alert for the second player, whose board pinged them before it was their turn", async () => {
    const { boards, channel } = await started("AB", "clock:5+0");
    const [{ one, two, board }] = await boards();
    await bot.pass(2 * MINUTE);
    expect(bot.posted(channel).at(-1)).toBe(board);
    await one.click(board, "A");
    await bot.pass(MINUTE);
    expect(bot.posted(channel).at(-1).notified).toEqual([two.id]);
  });

  it("ends with a first sowing, so an extra move has the clock", async () => {
    const [{ one, board }] = await (await started("AB", "clock:30+0")).boards();
    await one.click(board, "C");
    await bot.pass(29 * MINUTE);
    expect(await bot.record(board)).toMatchObject({ endReason: null, moves: "C" });
  });

  it("does not run for a board that cannot be posted for 12 seconds, or for an hour", async () => {
    const { channel, playRound, wait, load, boards } = await started("ABCD", "clock:1+0");
    for (const lostFor of [12 * SECOND, HOUR]) {
      await playRound("ABCD");
      await bot.pass(55 * SECOND);
      channel.denied = ["SendMessages"];
      for (const ms of [5 * SECOND, lostFor]) await bot.pass(ms);
      channel.denied = [];
      while ((await load()).games.some(({ messageId }) => !messageId)) await wait(30 * SECOND);
      expect(await boards()).toHaveLength(2);
    }
    expect((await load()).games.filter(({ noShowId }) => noShowId)).toEqual([]);
  });
});

describe("a Swiss", () => {
  const seatedIn = async ({ boards }) =>
    (await boards())
      .flatMap(({ one, two }) => [one, two].map(({ user }) => user.name))
      .sort()
      .join("");

  it("has a break between rounds, takes a latecomer until halfway, and lets players sit out and come back", async () => {
    const event = await started("ABCDEF", "rounds:4 clock:5+0");
    const { add, press, playRound, wait, players, rows } = event;
    add("G");
    await press("G", "join");
    await press("A", "pause");
    await playRound("ABCDEF");
    await wait(30 * SECOND);
    expect(await seatedIn(event)).toBe("");
    await wait(30 * SECOND);
    expect(await seatedIn(event)).toBe("BCDEFG");
    await press("A", "join");
    await press("B", "withdraw-sure");
    await playRound("BCDEFG");
    await wait(MINUTE);
    expect(await seatedIn(event)).toBe("ACDEFG");
    add("H");
    expect(await press("H", "join")).toMatchObject(privateTo(players.H, /started|late|closed/));
    expect((await rows()).find(([name]) => name === "G")[2]).toBe(0.5);
  });

  it("lets a no-show come back from the message that tells them", async () => {
    const event = await started("ABCD", "clock:90+30");
    await event.playRound("ABC");
    await event.wait(3 * MINUTE);
    await event.players.D.click(
      bot.posted(event.channel).findLast(({ content }) => content.includes("You missed a board")),
      "Come back",
    );
    await event.wait(MINUTE);
    expect(await seatedIn(event)).toBe("ABCD");
  });
});

describe("a moderator", () => {
  it("takes a barred player out, ends their game and gives the title to the next", async () => {
    const { message, players, press, playRound, playOn, wait, boards, moderate, rows } = await started(
      "ABCD",
      "format:round-robin clock:5+0",
    );
    await playRound("ABCD");
    await wait(MINUTE);
    const { board } = (await boards()).find(({ one, two }) => [one, two].includes(players.A));
    await moderate(`mod-bar:${players.A.id}:1`);
    expect(board.content).toMatch(/moderator/i);
    await moderate(`mod-bar:${players.A.id}:0`);
    expect(await press("A", "join")).toMatchObject(privateTo(players.A, /removed/));
    await playOn("ABCD");
    expect(await rows()).toEqual([
      ["B", 1, 3],
      ["C", 2, 2],
      ["D", 3, 1],
      ["A", null, 0],
    ]);
    expect(message.content).toContain("**B** wins");
  });

  it("does not keep a barred player out of an unrated tournament", async () => {
    const { players, playOn, moderate, rows } = await started("AB", "rated:false clock:5+0");
    await moderate(`mod-bar:${players.A.id}:1`);
    await playOn("AB");
    expect((await rows())[0]).toEqual(["A", 1, 1]);
  });

  it("corrects the announcement and the places by voiding the winner's games", async () => {
    const { channel, players, playOn, moderate, rows } = await started("ABCDE", "clock:5+0");
    await playOn("ABCDE");
    const podium = bot.posted(channel).at(-1);
    expect(podium.content).toContain("**A** wins");
    await moderate(`mod-void-all-sure:${players.A.id}`);
    expect(podium.content).toContain("🥇 **B** 4");
    expect(podium.content).not.toContain("**A**");
    expect((await rows()).at(-1).slice(0, 2)).toEqual(["A", null]);
  });
});

describe("an arena's end", () => {
  it("ends the games whose boards never arrived", async () => {
    const { channel, playRound, wait, load } = await started("AB", "format:arena length:10m");
    await playRound("AB");
    channel.denied = ["SendMessages"];
    await wait(MINUTE);
    await wait(10 * MINUTE);
    expect((await load()).games.map(({ endReason }) => endReason)).toEqual(["resignation", "unbegun"]);
  });
});

describe("a league's end date", () => {
  it.each([
    [3.4, "forfeit", 1],
    [4, undefined, 1],
  ])("does not let a player dodge a game by coming back on day %d", async (day, endReason, points) => {
    const { add, press, wait, load, boards, players, rows } = await started(
      "AB",
      "format:league clock:2d length:7d",
    );
    const [kept] = await boards();
    // C joins late and beats A, and B stays away from C.
    await press("B", "pause");
    await press("A", "pause");
    add("C");
    await press("C", "join");
    await bot.play(kept, kept.board, "Aa");
    await bot.resign(players.B, kept.board);
    await press("A", "join");
    await wait(0);
    const [other] = await boards();
    await bot.play(other, other.board, "Aa");
    await bot.resign(players.A, other.board);
    await wait(day * DAY);
    await press("B", "join");
    await wait(1.9 * DAY);
    for (const { one, board } of await boards()) if (one === players.C) await one.click(board, "A");
    await wait(1.7 * DAY);
    await press("C", "here");
    await wait(0);
    const game = (await load()).games[2];
    expect([game?.endReason, (await rows()).find(([name]) => name === "C")[2] - 1]).toEqual([
      endReason,
      points,
    ]);
  });

  it("decides running games by the stores, unrated, and finishes the league", async () => {
    const { boards, wait, load } = await started("ABC", "format:league clock:2d length:7d");
    const [led, level] = await boards();
    const ids = [led, level].map(({ board }) => gameIdOf(board));
    // These end with a lead of five seeds, and of four.
    for (const [turn, moves] of ["A", "d", "BA", "c"].entries()) {
      await bot.play(led, led.board, turn === 3 ? "ca" : moves);
      await bot.play(level, level.board, turn === 3 ? "cf" : moves);
      await wait(1.75 * DAY);
    }
    expect(await Promise.all(ids.map((id) => loadGame(bot.db, id)))).toMatchObject([
      { endReason: "adjudicated", outcome: "first", stakes: "casual", ratingChanges: [] },
      { endReason: "adjudicated", outcome: "draw", stakes: "casual", ratingChanges: [] },
    ]);
    expect((await load()).state).toBe("finished");
  });
});
