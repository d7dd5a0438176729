import { Readable, Writable } from "node:stream";
import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it, vi } from "vitest";
import { analyseJsonl } from "../../../../src/cli/commands/analyse/jsonl.js";
import { HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { claimRows } from "../../../../src/club/jobs/job.js";
import { loadReview, saveReview } from "../../../../src/club/reviews/stored.js";
import { games, players, reviews } from "../../../../src/db/schema.js";
import { deepenReviewJob } from "../../../../src/discord/features/jobs.js";
import { formatPosition, parsePosition } from "../../../../src/kalah/notation.js";
import { read } from "../../../support/figures.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { control, labels } from "../../../support/player.js";
import { ENDGAME, finishedWith, rowOf, summaryOf } from "./support.js";

const bot = useBot();

afterEach(async () => {
  vi.restoreAllMocks();
  await bot.db.update(reviews).set({ deepenAt: null });
});

/** Lets each task search for a moment, and count as having taken all its time. */
function hurryEngine() {
  const review = bot.club.engine.review.bind(bot.club.engine);
  return vi.spyOn(bot.club.engine, "review").mockImplementation(async (task) => {
    const searchedMs = (task.progress?.searchedMs ?? 0) + task.ms;
    return { ...(await review({ ...task, ms: 1 })), searchedMs, finished: searchedMs >= task.totalMs };
  });
}

/** Far too large to prove. */
const unprovable = (table) => finishedWith(bot, table, "7,7,7,7,7,7/0/7,7,7,7,7,7/0 S", "Bb");
const exhaust = () => bot.db.update(players).set({ searchRepaidAt: bot.time + HOUR });

describe("a review", () => {
  it("is computed once, explains itself, steps through the game and exports it", async () => {
    const table = bot.server();
    const board = await finishedWith(bot, table, ENDGAME, "CbFa");
    const search = vi.spyOn(bot.club.engine, "review");
    const [review] = await Promise.all([table.one.click(board, "Review"), table.two.click(board, "Review")]);
    await table.three.click(board, "Review");
    expect(search.mock.calls.filter(([task]) => !task.progress)).toHaveLength(1);
    expect(review).toMatchObject(privateTo(table.one, /Move 4 lost the game/));
    expect(review.content).not.toMatch(/about|looks|checking|last seed/);
    expect(await table.one.click(review, "Explain")).toMatchObject(
      privateTo(table.one, /deciding move.*to the last seed/s),
    );
    expect(labels(review)).not.toContain("Refresh");

    await table.one.click(review, "Step through");
    expect(review).toMatchObject({
      files: [],
      content: expect.stringMatching(/draws.*it is a draw\..*After move 0 of 4/s),
    });
    expect((await table.one.click(review, "Next")).content).toContain("With best play, **Two** wins by 12.");
    expect(control(review, "Analyse").custom_id).toBe(`study-game:${gameIdOf(board)}:1`);

    const [file] = (await table.one.click(review, "Export")).files;
    const responses = [];
    const output = new Writable({
      write: (line, _encoding, done) => done(void responses.push(JSON.parse(line))),
    });
    await analyseJsonl(Readable.from([Buffer.from(file.base64, "base64")]), output);
    expect(responses).toMatchObject([{ position: formatPosition((await bot.record(board)).game.position) }]);
  });

  it("gives the board's score, not a margin, one forced move before 27–12", async () => {
    const table = bot.server();
    const board = await finishedWith(bot, table, "start", "CDbdAcBafDEfdbAfaCbFaBe");
    hurryEngine();
    const replay = await table.one.click(await table.one.click(board, "Review"), "Step through");
    await table.one.click(await table.one.click(replay, "End"), "Back");
    expect(read(replay)).toContain("The rest is forced: **Two** wins 27–12.");
    expect(replay.content).not.toMatch(/ahead|by 8/);
  });

  it("calls every estimate one", async () => {
    const table = bot.server();
    hurryEngine();
    const review = await summaryOf(table.one, await unprovable(table));
    expect(review.content).toMatch(/accuracy about \d+%.*0 of 2/s);
    expect(review.files[0].description).toContain("partly estimated");
    expect((await table.one.click(review, "Step through")).content).not.toMatch(/perfect|was \d|wins/);
    expect(review.content).toMatch(/🔎 .*\n.*It looks /);
  });

  it("answers with what it has when the engine is slow", async () => {
    const table = bot.server();
    const board = await unprovable(table);
    const search = hurryEngine();
    const hurried = search.getMockImplementation();
    search.mockImplementation((task) => {
      bot.time += 6 * SECOND;
      return hurried(task);
    });
    expect(labels(await table.one.click(board, "Review"))).toContain("Refresh");
    expect(search).toHaveBeenCalledTimes(1);
  });

  it("is refused to somebody with no allowance left, until another has asked for it", async () => {
    const table = bot.server();
    const board = await finishedWith(bot, table, ENDGAME, "Cb");
    await exhaust();
    expect((await table.one.click(board, "Review")).content).toContain("asked a lot of me");
    await table.three.click(board, "Review");
    expect((await table.one.click(board, "Review")).content).toContain("Page 1");
  });
});

it("withholds the review of a copy of somebody's running game, until that game is over", async () => {
  const table = bot.server();
  const running = await bot.game(table);
  const startPosition = parsePosition(ENDGAME).value;
  await bot.db
    .update(games)
    .set({ startPosition })
    .where(eq(games.id, gameIdOf(running)));
  const copy = await finishedWith(bot, { one: table.one, two: table.three }, ENDGAME, "C");
  expect((await table.one.click(copy, "Review")).content).toMatch(/^🔒 This review/);
  expect((await table.one.send(copy, `retry-answer:${gameIdOf(copy)}:0`)).content).toContain("running games");
  expect((await table.one.send(copy, `replay:${gameIdOf(copy)}:0`)).content).not.toContain("🔎");
  await bot.resign(table.one, await bot.play(table, running, "Cb"));
  expect((await table.one.click(copy, "Review")).content).toContain("Page 1");
});

it.each(["position", "even start"])(
  "withholds just the steps that a later game from the same %s is at",
  async (kind) => {
    const table = bot.server();
    const { one, three } = table;
    const [start, moves, shared] =
      kind === "position" ? [ENDGAME, "CbFaDbEd", ""] : ["start", "AaBCbDc", "AaBCb"];
    hurryEngine();
    const board = await finishedWith(bot, table, start, moves);
    const id = gameIdOf(board);
    await bot.pass(SECOND);
    await bot.play(table, await bot.game(table, kind === "position" ? `position:${start}` : ""), shared);
    const review = await one.click(board, "Review");
    const hidden = [];
    for (const made of [...moves].keys()) {
      const isRefused = (await one.send(board, `study-game:${id}:${made}`)).content.includes("running games");
      const { content } = await one.send(board, `replay:${id}:${made}`);
      expect([/🔒/.test(content), /🔎|best play|It looks/.test(content)]).toEqual([isRefused, !isRefused]);
      if (isRefused) hidden.push(made);
    }
    expect(hidden).toContain(shared.length);
    expect(review.content).toContain(`🔒 ${hidden.length} moves are hidden`);
    for (const made of hidden) {
      expect((await one.send(board, `review-page:${id}:${made}`)).content).not.toContain(`Move ${made + 1} `);
      expect((await one.send(board, `review-show:${id}:${made}:story:1`)).content).toContain("running games");
    }
    // Only the game from the even start is rated, and so kept from everybody.
    const forOthers = await three.click(board, "Review");
    expect(forOthers.content.includes("🔒")).toBe(kind !== "position");
    const step = await three.send(board, `replay:${id}:${shared.length}`);
    expect(step.content.includes("🔎")).toBe(kind === "position");
  },
);

describe("a review of the old kind", () => {
  it.each(["review:ID", "replay:ID:0"])("is replaced, free of charge, by the button %s", async (id) => {
    const table = bot.server();
    const board = await finishedWith(bot, table, ENDGAME, "C", { outcome: "second" });
    const old = { side: "first", best: "E", forced: false, before: 3, after: -1.5, cost: 4.5, proven: false };
    await bot.db.insert(reviews).values({ gameId: gameIdOf(board), moves: [old] });
    await exhaust();
    const shown = await table.one.send(board, id.replace("ID", gameIdOf(board)));
    expect(shown.content).toContain("**A** draws");
    expect((await rowOf(bot, board)).moves).toMatchObject([{ best: "A", cost: 12 }]);
  });
});

describe("deepening", () => {
  it("goes on after a restart, and Refresh shows what it has proven", async () => {
    const table = bot.server();
    const board = await finishedWith(bot, table, ENDGAME, "Cb");
    const blank = {
      lower: -22,
      upper: 22,
      estimate: 0,
      solved: false,
      steady: false,
      estimateMs: 1,
      proofMs: 0,
    };
    const findings = ["C", "b", "A"].map((best) => ({ ...blank, best }));
    vi.spyOn(bot.club.engine, "review").mockResolvedValueOnce({ findings, searchedMs: 4000, finished: true });
    const review = await table.one.click(board, "Review");
    expect(review.content).toMatch(/The game ended here.*Still checking: 0 of 2/s);
    await bot.restart(MINUTE);
    await bot.settle();
    expect(await table.one.click(review, "Refresh")).toBe(review);
    expect(review.content).toContain("Move 2 lost the game");
    expect(review.content).not.toContain("checking");
    expect((await rowOf(bot, board)).deepenAt).toBeNull();
  });

  it("waits while the engine has other work, and stops for good after 30 seconds of short tasks", async () => {
    const table = bot.server();
    const board = await unprovable(table);
    const search = hurryEngine();
    const review = await table.one.click(board, "Review");
    const busy = vi.spyOn(bot.club.engine, "load", "get").mockReturnValue(1);
    await bot.pass(SECOND);
    busy.mockRestore();
    expect((await rowOf(bot, board)).searchedMs).toBe(4000);

    for (let round = 0; round < 54; round++) await bot.pass(2 * SECOND);
    expect(await rowOf(bot, board)).toMatchObject({ searchedMs: 30_000, deepenAt: null });
    expect(Math.max(...search.mock.calls.map(([task]) => task.ms))).toBe(SECOND);
    expect((await table.one.click(review, "Refresh")).content).toMatch(/It looks(?!.*checking)/s);
    expect(labels(review)).not.toContain("Refresh");
  });

  it("counts a task that failed, so that it cannot be tried for ever", async () => {
    const table = bot.server();
    const board = await unprovable(table);
    const search = hurryEngine();
    await table.one.click(board, "Review");
    search.mockRejectedValue(new Error("The worker died"));
    await bot.db.update(reviews).set({ searchedMs: 29_500 });
    await bot.pass(SECOND);
    await bot.pass(MINUTE);
    expect(bot.errors()).toHaveLength(1);
    expect((await rowOf(bot, board)).deepenAt).toBeNull();
  });

  it("is leased to one process at a time, and a late result replaces no newer one", async () => {
    const table = bot.server();
    const board = await unprovable(table);
    hurryEngine();
    await table.one.click(board, "Review");
    const record = await bot.record(board);
    bot.time += 1;
    const claim = () => claimRows(bot.club, deepenReviewJob, [record.id]);
    expect((await Promise.all([claim(), claim()])).flat()).toHaveLength(1);

    const stored = await loadReview(bot.db, record.id);
    const save = (from, searchedMs) => saveReview(bot.db, record, from, { ...stored, searchedMs });
    expect([await save(stored, 5000), await save(stored, 4500), await save(undefined, 1000)]).toEqual([
      true,
      false,
      false,
    ]);
  });
});
