import { eq } from "drizzle-orm";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { weeksOf } from "../../../../src/club/servers/activity.js";
import { SOLO_TURNS, WAIT, waitFor } from "../../../../src/club/votes/pace.js";
import { forgetVotes, stopVotes, votesBetween } from "../../../../src/club/votes/programme.js";
import { gameOf, voteGamesOf } from "../../../../src/club/votes/record.js";
import { playVote } from "../../../../src/club/votes/turn.js";
import { bars, players, voteGames, votes } from "../../../../src/db/schema.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { control, houses, labels } from "../../../support/player.js";
import { exportOf, leave } from "../privacy/support.js";
import { evening, judgeQuickly, runningGame, setGame, startVotes } from "./support.js";

const bot = useBot();
beforeAll(() => judgeQuickly(bot) && undefined);

async function begin(changes = undefined) {
  const table = bot.server();
  const board = await startVotes(bot, table);
  if (changes) await setGame(bot, table, changes);
  return { ...table, board, game: () => runningGame(bot, table) };
}

describe("a vote", () => {
  it("shows the count only to the voter, and can be changed", async () => {
    const { one, two, board } = await begin({ turnout: 9 });
    expect(board.content).toMatch(/Seedling.*level 1.*This server.*Vote for our move.*No votes yet/s);
    await one.click(board, "A");
    expect(await two.click(board, "B")).toMatchObject(
      privateTo(two, /voted for \*\*B.*`A`.* 1\n`B`.* 1\n2 votes/s),
    );
    const changed = await two.click(board, "A");
    expect(changed.content).toMatch(/`A`.* 2\n2 votes/);
    await bot.pass(10 * SECOND);
    expect(board.content).toMatch(/Vote for our move!\n+2 votes · We move <t:\d+:R> \(<t:\d+:t>\)$/);
  });

  it("waits with nothing due, and is played at the deadline that the first vote starts", async () => {
    const { one, board, game } = await begin({ turnout: 9 });
    await bot.pass(3 * DAY);
    expect(await game()).toMatchObject({ moves: "", dueAt: null });
    await one.click(board, "A");
    await bot.pass(WAIT.turn - SECOND);
    expect((await game()).moves).toBe("");
    await bot.pass(10 * SECOND);
    expect(await game()).toMatchObject({ moves: expect.stringMatching(/^A[a-f]+$/), dueAt: null });
    await bot.pass(10 * SECOND);
    expect(board.content).toMatch(/This server\*\* played \*\*A\*\*\n\*\*Seedling\*\* played.*No votes yet/s);
  });

  it("counts for nothing on an old button, and says so", async () => {
    const { one, two, board, game } = await begin();
    const old = control(board, "B").custom_id;
    await one.click(board, "A");
    await bot.pass(WAIT.alone);
    expect(await two.send(board, old)).toMatchObject(privateTo(two, /Too late.*No votes yet/s));
    expect((await game()).dueAt).toBeNull();
  });

  it("is refused for a house that cannot be played, from another server, and from somebody barred", async () => {
    const { one, two, board, guildId, game } = await begin();
    const { id } = await game();
    for (const moves of ["a", "AB", "CC", "*"])
      expect((await one.send(board, `vote:${id}:0:${moves}`)).content).toContain("not a house you can play");
    const stranger = bot.server().one;
    const elsewhere = await stranger.type("/kalah leaderboard");
    for (const sent of [`vote:${id}:0:A`, `vote-show:${id}`, `vote-words:${id}`, `vote-next:${id}`])
      expect((await stranger.send(elsewhere, sent)).content).toContain("can't find that game");
    await two.click(board, "A");
    await bot.db.insert(bars).values({ serverId: guildId, userId: two.id });
    expect((await two.click(board, "B")).content).toContain("You are barred");
    await bot.pass(WAIT.turn);
    expect(await game()).toMatchObject({ moves: "", dueAt: null });
  });

  it.each([
    [0, "A"],
    [0.99, "B"],
  ])("is decided by lot in a tie", async (drawn, move) => {
    const { one, two, board, game } = await begin();
    await one.click(board, "B");
    await two.click(board, "A");
    const random = vi.spyOn(bot.club, "random").mockReturnValue(drawn);
    await bot.pass(WAIT.turn);
    random.mockRestore();
    expect((await game()).moves[0]).toBe(move);
  });

  it("that races the deadline is either counted or told that it came late", async () => {
    const { one, channel, board, game } = await begin();
    const [{ id }, tap] = [await game(), control(board, "A").custom_id];
    await one.send(board, tap);
    await bot.db
      .update(voteGames)
      .set({ openedAt: bot.time - DAY, dueAt: bot.time })
      .where(eq(voteGames.id, id));
    const crowd = Array.from({ length: 20 }, (_, index) => bot.player(`Voter ${index}`, channel));
    const taps = crowd.map((player) => player.send(board, tap));
    await taps[0];
    await Promise.all([playVote(bot.club, id), playVote(bot.club, id)]);
    const replies = (await Promise.all(taps)).map(({ content }) => content);
    const counted = replies.filter((reply) => reply.includes("You voted")).length;
    expect(replies.filter((reply) => reply.includes("Too late"))).toHaveLength(20 - counted);
    expect(await game()).toMatchObject({ moves: expect.stringMatching(/^A[a-f]*$/), turnout: counted + 1 });
  });

  it("edits the board at most once in ten seconds, and loses no vote", async () => {
    const { channel, board } = await begin({ turnout: 99 });
    bot.requests.length = 0;
    for (let index = 0; index < 10; index++) {
      await bot.player(`Voter ${index}`, channel).click(board, "A");
      await bot.pass(2 * SECOND);
    }
    await bot.pass(10 * SECOND);
    const edits = bot.requests.filter(({ method, path }) => method === "PATCH" && path.includes(board.id));
    expect(edits.length).toBeLessThanOrEqual(3);
    expect(board.content).toContain("10 votes");
  });

  it("is in the voter's export, and goes with their deletion", async () => {
    const { one, board, game } = await begin();
    await one.click(board, "A");
    expect((await exportOf(one)).votes).toMatchObject([{ step: 0, moves: "A" }]);
    await leave(one);
    await bot.pass(WAIT.turn);
    expect(await game()).toMatchObject({ moves: "", dueAt: null });
  });

  it("can be cast on a board in words", async () => {
    const { one, board } = await begin();
    const words = await one.click(board, "Board in words");
    expect(words).toMatchObject(privateTo(one, /South, in sowing order/));
    expect((await one.click(words, "A")).content).toContain("You voted for");
  });
});

describe("the pace", () => {
  it.each([
    ["a lone voter", 1, 0, [1], WAIT.alone],
    ["a lone voter who has had their share", 1, SOLO_TURNS, [1], WAIT.turn],
    ["the first of two", 2, 0, [1], WAIT.turn],
    ["three of six", 6, 0, [3], WAIT.turn],
    ["four of six", 6, 0, [4], WAIT.clear],
    ["a close vote", 6, 0, [30, 28], WAIT.turn],
  ])("suits %s", (_name, turnout, soloTurns, counts, wait) => {
    const tally = counts.map((count) => ({ move: "A", count }));
    expect(waitFor({ game: gameOf({ moves: "" }), turnout, soloTurns }, tally)).toBe(wait);
  });

  it("lets one person play only a few turns before the others get their time", async () => {
    const { one, board, game } = await begin({ soloTurns: SOLO_TURNS - 1 });
    await one.click(board, "A");
    await bot.pass(WAIT.alone);
    await bot.pass(10 * SECOND);
    await one.send(board, houses(board)[0].custom_id);
    expect((await game()).dueAt).toBe(bot.time + WAIT.turn);
  });

  it("lets no second person decide a turn alone", async () => {
    const { one, two, board, game } = await begin();
    await one.click(board, "A");
    await bot.pass(WAIT.alone);
    await bot.pass(10 * SECOND);
    await two.click(board, "B");
    expect((await game()).dueAt).toBe(bot.time + WAIT.turn);
  });

  it("lets a voter choose the extra move at once, so that a chain needs nobody to be there", async () => {
    const { one, board, game } = await begin({ turnout: 9 });
    const reply = await one.click(board, "C");
    expect(reply.content).toContain("That gives an extra move");
    expect((await one.click(reply, "F")).content).toContain("You voted for **C, F**");
    await bot.pass(WAIT.turn);
    await bot.pass(10 * SECOND);
    expect(board.content).toMatch(/Extra move!.*1 vote/s);
    await bot.pass(WAIT.extraMove);
    expect((await game()).moves).toMatch(/^CF[a-f]+$/);
  });

  it("keeps a vote on an extra move short", async () => {
    const { one, board, game } = await begin({ turnout: 9, moves: "C" });
    await one.click(board, "F");
    expect((await game()).dueAt).toBe(bot.time + WAIT.extraMove);
  });

  it("gives back the time of an outage, and so keeps the heartbeat going", async () => {
    const { one, board, game } = await begin({ turnout: 9 });
    await one.click(board, "A");
    await bot.pass(HOUR);
    await bot.pass(MINUTE);
    expect(bot.bot.scheduler.isResting()).toBe(false);
    await bot.restart(DAY);
    await bot.settle();
    expect(await game()).toMatchObject({ moves: "", dueAt: bot.time + WAIT.turn - HOUR - MINUTE });
  });
});

describe("switching off", () => {
  it("refuses taps and leaves nothing due, until the game is resumed with its votes", async () => {
    const table = await begin({ turnout: 9 });
    const { one, board, guildId, game } = table;
    const tap = control(board, "A").custom_id;
    await one.send(board, tap);
    await stopVotes(bot.club, guildId);
    await bot.pass(DAY);
    expect(await game()).toMatchObject({ moves: "", dueAt: null });
    expect([board.content, houses(board)]).toEqual([expect.stringContaining("switched off"), []]);
    expect(await one.send(board, tap)).toMatchObject(privateTo(one, /switched off/));
    await evening(bot, table);
    await bot.pass(WAIT.turn);
    expect((await game()).moves).toMatch(/^A/);
  });
});

/** The server has a choice of houses, of which the last wins the game. */
const NEARLY_WON = "DcdBAaCdEfAeEFaCbFDcBaEdFbCaBf";

describe("the end", () => {
  async function won(changes = {}) {
    const table = await begin({ moves: NEARLY_WON, ...changes });
    const { one, two, three, board } = table;
    await three.send(board, houses(board)[0].custom_id);
    for (const player of [one, two, table.manager]) await player.send(board, houses(board).at(-1).custom_id);
    await bot.db.update(players).set({ unnamed: true }).where(eq(players.id, two.id));
    await bot.pass(WAIT.turn);
    await bot.pass(10 * SECOND);
    return table;
  }

  it("names those who found the best move, and has the usual review and replay", async () => {
    const { one, board, guildId, game } = await won();
    expect(board.content).toMatch(
      /We beat Seedling.*Next comes Sprout.*most often:\n(🥇 \*\*(One|Manager)\*\* 1×\n?){2}$/s,
    );
    expect(labels(board)).toEqual(["Next game", "Review"]);
    const replay = await one.send(board, `replay:${(await game()).id}:999`);
    expect(replay.content).toContain("**This server** beat Seedling");
    expect(labels(replay)).not.toContain("Rematch");
    const { engine } = bot.club;
    const review = engine.review.bind(engine);
    const quick = vi.spyOn(engine, "review").mockImplementation(async (task) => ({
      ...(await review({ ...task, ms: 100, totalMs: 100 })),
      finished: true,
    }));
    expect(labels(await one.click(board, "Review"))).toContain("Step through");
    await bot.pass(SECOND);
    quick.mockRestore();
    expect((await weeksOf(bot.club, guildId)).at(-1).players).toBe(0);
    expect(await votesBetween(bot.db, guildId, 0, bot.time + 1)).toEqual({
      level: 2,
      voters: 4,
      beaten: [1],
    });
  });

  it("leads to one next game a level up, however many ask", async () => {
    const { one, two, three, board, channel } = await won();
    await Promise.all([one, two].map((player) => player.click(board, "Next game")));
    await bot.settle();
    const [, next, ...more] = bot.posted(channel);
    expect([next.content, more]).toEqual([expect.stringMatching(/Sprout.*Last game: We beat Seedling/s), []]);
    expect((await three.click(board, "Next game")).content).toContain("already begun");
    expect(labels(await three.click(next, "Last game"))).toContain("Review");
  });

  it("stays at the top level, and the next game starts in the evening", async () => {
    const table = await won({ level: 6 });
    expect(table.board.content).toContain("top level");
    await evening(bot, table);
    expect(await table.game()).toMatchObject({ level: 6, moves: "" });
  });

  it("keeps old votes only while they are of use", async () => {
    const table = await won();
    const { id } = await table.game();
    await evening(bot, table);
    await bot.pass(15 * DAY);
    await evening(bot, table);
    expect(await bot.db.$count(votes, eq(votes.gameId, id))).toBe(0);
    await forgetVotes(bot.club, { serverId: table.guildId });
    expect(await voteGamesOf(bot.db, table.guildId)).toEqual([]);
  });

  it("is reached with no vote on a forced move, also when the engine cannot judge", async () => {
    const { one, board, game } = await begin();
    bot.club.engine.study.mockRejectedValueOnce(new Error("A worker died."));
    while ((await game()).endedAt === null) {
      expect(houses(board).length).toBeGreaterThan(1);
      await one.send(board, houses(board)[0].custom_id);
      await bot.pass(WAIT.turn);
      await bot.pass(10 * SECOND);
    }
    expect(board.content).toMatch(/We beat|beat us|We drew/);
  });
});
