import { eq } from "drizzle-orm";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { games, reviews } from "../../../../src/db/schema.js";
import { read } from "../../../support/figures.js";
import { gameOf } from "../../../support/games.js";
import { gameIdOf, useBot } from "../../../support/harness.js";
import { control, labels } from "../../../support/player.js";
import { countWords } from "../../../support/words.js";
import { ENDGAME, finishedWith, makePatient, rowOf } from "./support.js";

const bot = useBot();

beforeEach(() => makePatient(bot.club));
afterEach(async () => {
  vi.restoreAllMocks();
  await bot.db.update(reviews).set({ deepenAt: null });
});

/** `ENDGAME` with other stores, so that One loses by 4 with best play. */
const BEHIND = "2,1,3,0,2,3/10/1,3,0,2,4,1/16 S";
/** Two gives up a draw at move 2, and One a win at move 9. */
const SEESAW = "AdECDaBfDbFbEcFCa";

async function opened(position, moves, { who = "one", ...ending } = {}) {
  const table = bot.server();
  const board = await finishedWith(bot, table, position, moves, ending);
  return { ...table, board, page: await table[who].click(board, "Review") };
}

const headlineOf = ({ content }) => /### (.*)/.exec(content)[1];

async function headlines(player, page) {
  const seen = [headlineOf(page)];
  while (labels(page).includes("Next")) seen.push(headlineOf(await player.click(page, "Next")));
  return seen;
}

describe("the first screen of a whole game", () => {
  it.each([
    ["CEdDafAFbEfcDFaBdBfDbFAeBcAfAa", 29, /One played A\n❌ A .*\n✅ With perfect play, F wins\./],
    [
      "CFbeDafAFaBbfefaFDCEFbDa",
      11,
      /One played B\n❌ B lets Two move .* and capture 10\.\n✅ With perfect play, C wins\./,
    ],
  ])("of %s is move %i, in at most 70 words", async (moves, number, story) => {
    // The moves before that one would take too long to prove, and cannot change which it is.
    const proof = await bot.club.engine.review({ game: gameOf({}, "start", moves), from: number - 1 });
    bot.club.engine.review.mockResolvedValue(proof);
    const { one, page } = await opened("start", moves);
    expect(headlineOf(page)).toBe(`Move ${number} lost the game`);
    expect(page.content.replaceAll("**", "")).toMatch(story);
    expect(countWords(`${page.content} ${labels(page).join(" ")}`)).toBeLessThanOrEqual(70);
    expect(await headlines(one, page)).not.toContainEqual(expect.stringContaining("Move 21"));
  });
});

describe("a story", () => {
  it("goes from the deciding move to the chart, and leads on to practice", async () => {
    const { one, page } = await opened(ENDGAME, SEESAW);
    expect(await headlines(one, page)).toEqual([
      "Move 9 lost the game",
      "Move 2 threw away a draw",
      "Who was ahead",
    ]);
    expect(page.files).toMatchObject([
      { name: "advantage.png", description: "With best play: **Two** stayed ahead from move 9 on." },
    ]);
    expect(page.content).toMatch(/🔵 \*\*One\*\*: accuracy \d+%\n🔴 \*\*Two\*\*: accuracy \d+%/);
    expect(labels(page)).toEqual(expect.arrayContaining(["Retry my mistakes (1)", "Step through"]));
    for (const [label, action] of [
      ["Lesson", "learn-theme"],
      ["Puzzles", "puzzle-theme"],
    ]) {
      const themed = labels(page).find((each) => each.startsWith(`${label}: `));
      expect(control(page, themed).custom_id).toMatch(new RegExp(`^${action}:[a-z]+$`));
    }
    expect(headlineOf(await one.click(page, "Back"))).toBe("Move 2 threw away a draw");
  });

  it("praises the viewer's best find, and says why it was one", async () => {
    const { one, page } = await opened("1,0,3,3,0,1/14/2,0,0,1,0,0/23 S", "FCdA");
    const find = await one.click(page, "Next");
    expect(find.content).toMatch(/Move \d was a great find.*⭐ \*\*[A-F]\*\* .* 3\./s);
  });

  it.each([
    ["one", "Two", "One"],
    ["two", "One", "Two"],
    ["three", "Two", "One"],
  ])("names who lost it, and seats %s with %s above", async (who, top, bottom) => {
    const { page } = await opened(ENDGAME, SEESAW, { who });
    expect(page.content).toMatch(
      new RegExp(
        `^\\S+ \\*\\*${top}.*\\*\\*${bottom}\\*\\*\n+### Move 9 lost the game\n\\*\\*One\\*\\* played`,
        "s",
      ),
    );
  });

  it.each([
    [
      "a draw given up",
      ENDGAME,
      "AfeCAbFcEbF",
      {},
      /Move 4 lost the game.*✅ With perfect play, \*\*F\*\* draws\./s,
    ],
    ["a win that became a draw", ENDGAME, "AeEFbCFAdecEdDfAeDf", {}, /Move 8 threw away a win.*wins\./s],
    ["a perfect draw", ENDGAME, "AfeFfdEFBaCeDfbFEF", {}, /A draw, .* no move that decided it/],
    [
      "a loser who erred",
      BEHIND,
      "BfdFaEFCFDcEF",
      {},
      /Move 1 was a mistake.*was better.*Two\*\* was ahead throughout/s,
    ],
    [
      "a loser who did not",
      BEHIND,
      "AfeFfdEBaFCeFEfb",
      {},
      /no big mistake by \*\*One.*Two\*\* was ahead throughout/s,
    ],
    ["a resignation when lost", ENDGAME, "Cf", { outcome: "second" }, /Move 1 lost the game/],
    [
      "a resignation when winning",
      ENDGAME,
      "Cf",
      {},
      /here\n\*\*Two\*\* resigned\. With best play, \*\*Two\*\* wins by 12\.\n/,
    ],
    [
      "a loss on time when level",
      ENDGAME,
      "A",
      { endReason: "time" },
      /ran out of time\. With best play, it is a draw\.\n/,
    ],
    [
      "a draw agreed when winning",
      ENDGAME,
      "Cf",
      { outcome: "draw", endReason: "agreement" },
      /here\nWith best play, \*\*Two/,
    ],
    [
      "a cancelled game",
      ENDGAME,
      "C",
      { outcome: null, endReason: "aborted" },
      /here\nWith best play, \*\*Two/,
    ],
  ])("tells %s", async (_name, position, moves, ending, story) => {
    expect((await opened(position, moves, ending)).page.content).toMatch(story);
  });

  it("only suspects a move while its cost is an estimate, and opens Show me without a stored line", async () => {
    const guess = { lower: -22, upper: 22, solved: false, steady: true, estimateMs: 400, proofMs: 0 };
    const findings = [
      { ...guess, best: "A", estimate: 2.4 },
      { ...guess, best: "f", estimate: -11.6 },
    ];
    bot.club.engine.review.mockResolvedValue({ findings, searchedMs: 4000, finished: true });
    const { one, page } = await opened(ENDGAME, "C", { outcome: "second" });
    expect(page.content).toMatch(
      /may have lost the game.*may cost 14 seeds in the long run\..*looks better.*checking/s,
    );
    expect(labels(page)).toContain("Refresh");
    expect((await one.click(page, "Show me")).content).toContain("capture 3");
  });

  it("follows the players through a swap", async () => {
    const proven = (value, best) => ({ lower: value, upper: value, estimate: value, best, solved: true });
    const lines = { played: "A*", better: "Ba", proven: false };
    const findings = [{ ...proven(0, "B"), lines }, proven(-6, "*"), proven(-6, "a")];
    bot.club.engine.review.mockResolvedValue({ findings, searchedMs: 4000, finished: true });
    const { rules } = gameOf({ opening: "pie" });
    const { one, page } = await opened("start", "A*", { rules, outcome: "second" });
    expect(page.content).toMatch(/🔵 \*\*One\*\*\n+### Move 1 lost the game/);
    const { content } = await one.click(await one.click(page, "Show me"), "Next");
    // One stays at the bottom of both boards, and so changes colour on the first.
    expect(content).toMatch(/🟥[^\n]*\n-#[^\n]*\n✅.*🟦[^\n]*\n+[^🟥🟦]*$/su);
    await headlines(one, await one.click(page, "Got it"));
    expect(page.content).toMatch(/🔴 \*\*One\*\*.*\n🔵 \*\*Two\*\*/);
  });
});

describe("Show me", () => {
  it("plays both lines to their ends, skips to the reason, and leads back to its page", async () => {
    const { one, page } = await opened(ENDGAME, "CbFa", { outcome: "second" });
    await one.click(page, "Next");
    const before = page.content;
    expect(headlineOf(page)).toBe("Move 1 threw away a draw");
    expect((await one.click(page, "Show me")).content).toMatch(/❌ With \*\*C.*✅ With \*\*A.*Step 1 of/s);
    expect((await one.click(page, "Skip to the key moment")).content).toMatch(
      /❌[^✅]*🔴 played .*captured\s3!/,
    );
    expect(read(await one.click(page, "End"))).toMatch(/❌ \*\*Two\*\* wins .*\n✅ A draw/);
    expect((await one.click(page, "Got it")).content).toBe(before);
  });

  it("skips to the move before a sweep, while its seeds can still be counted", async () => {
    const { one, page } = await opened("0,0,0,1,1,0/18/0,3,2,4,4,1/14 S", "DfcEF");
    const shown = await one.click(await one.click(page, "Show me"), "Skip to the key moment");
    expect(shown.content).toContain("keeps the last 13");
    expect(shown.content).not.toContain("wins");
    expect((await one.click(shown, "Next")).content).toMatch(/❌ \*\*Two\*\* wins/);
  });

  it("leads back to Step through", async () => {
    const { one, page } = await opened(ENDGAME, "CbFa");
    const before = (await one.click(page, "Step through")).content;
    expect(before).toMatch(
      /❌ \*\*C\*\* lets \*\*Two\*\* .*capture 3\.\n✅ With perfect play, \*\*A\*\* draws/,
    );
    await one.click(await one.click(page, "Show me"), "Next");
    expect((await one.click(page, "Got it")).content).toBe(before);
  });

  it("and the reason are withheld if a line runs through a running game", async () => {
    const table = await opened(ENDGAME, "C", { outcome: "second" });
    const { one, board, page } = table;
    expect(page.content).toContain("capture 3");
    const { lines } = (await rowOf(bot, board)).moves[0];
    await bot.pass(1);
    const running = await bot.game(table);
    await bot.db
      .update(games)
      .set({ startPosition: gameOf({}, ENDGAME, lines.played.slice(0, 5)).position })
      .where(eq(games.id, gameIdOf(running)));
    const guarded = await one.click(board, "Review");
    expect(guarded.content).toMatch(/Move 1 lost the game.*❌ \*\*C\*\* costs 12 seeds in the long run\./s);
    expect((await one.click(guarded, "Show me")).content).toContain("your running games");
    expect((await one.send(board, `retry-show:${gameIdOf(board)}:0:C:3`)).content).toContain("running games");
  });
});

it.each([
  ["keeps a won game won", ENDGAME, "AfaCEbDfaBeAfdfeCf", 3, /\*\*One\*\*: \*\*C\*\* keeps the win\.\n/],
  ["is made in a hopeless game", ENDGAME, "CfdFbEfdFBeEfcDdA", 9, /\*\*One\*\*: \*\*B\*\*\n/],
])("Step through does not scold a move that %s", async (_name, position, moves, index, comment) => {
  const { one, board } = await opened(position, moves);
  const step = await one.send(board, `replay:${gameIdOf(board)}:${index}`);
  expect((await rowOf(bot, board)).moves[index].cost).toBeGreaterThan(0);
  expect(step.content).toMatch(comment);
  expect(labels(step)).not.toContain("Show me");
});

describe("a review that was stored without lines", () => {
  async function stored() {
    const table = await opened(ENDGAME, "C", { outcome: "second" });
    const findings = (await rowOf(bot, table.board)).findings.map(({ lines: _, ...finding }) => finding);
    await bot.db
      .update(reviews)
      .set({ findings, searchedMs: 30_000 })
      .where(eq(reviews.gameId, gameIdOf(table.board)));
    return { ...table, findings, search: bot.club.engine.review.mockClear() };
  }

  it.each(["review:ID", "replay:ID:0"])("gets them from one task when %s opens it", async (id) => {
    const { one, board, search } = await stored();
    for (let times = 0; times < 2; times++)
      expect((await one.send(board, id.replace("ID", gameIdOf(board)))).content).toContain("capture 3");
    expect(search).toHaveBeenCalledTimes(1);
    expect((await rowOf(bot, board)).moves).toMatchObject([{ lines: { proven: true } }]);
  });

  it("still opens if they never come, and stops asking", async () => {
    const { one, board, findings, search } = await stored();
    search.mockResolvedValue({ findings, searchedMs: 30_001, finished: true });
    for (let times = 0; times < 7; times++)
      expect((await one.click(board, "Review")).content).toContain("costs 12 seeds");
    expect(search).toHaveBeenCalledTimes(5);
  });
});
