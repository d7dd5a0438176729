import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it, vi } from "vitest";
import { DAY, MINUTE, SECOND } from "../../../../src/club/club.js";
import { earnerOn, milestonesOf } from "../../../../src/club/milestones/milestones.js";
import { comebackChecks, messages } from "../../../../src/db/schema.js";
import { evenStart } from "../../../../src/kalah/board.js";
import { useBot } from "../../../support/harness.js";
import { leave } from "../privacy/support.js";

const bot = useBot();
afterEach(() => vi.restoreAllMocks());

// The first player wins all but the last. In CHAIN they play FCEDA in one turn.
const COMEBACK = "DeAdCaefBbDeAdFfCe";
const COMEBACK_BY_OWN_MOVE = "CBeFbcACfEfdBDaEfBdFdCDeFBaEFC";
const BEHIND_BUT_WINNING = "FbcEbCAfFbCeDfdCfe";
const CHAIN = "CDfFacAFEbFBbFCEDAfB";
const OPENING_CHAIN = "FbcCFBFCfA";

const played = async (table, moves, options = "") => bot.play(table, await bot.game(table, options), moves);
const profileOf = async (player) => (await player.type("/kalah profile")).content.replaceAll("\u00a0", " ");
const medalsOn = ({ content }) => content.split("\n").filter((line) => line.includes("🏅"));

/** Plays the capitals of `moves`, and has the computer play the rest. */
async function againstComputer(player, board, moves) {
  vi.spyOn(bot.club.engine, "choose").mockImplementation(async ({ game }) => moves[game.history.length]);
  for (const move of moves)
    if (move < "a") {
      while ((await bot.record(board)).thinkAt !== null) await bot.pass(2 * SECOND);
      await player.click(board, move);
    }
  while ((await bot.record(board)).endedAt === null) await bot.pass(2 * SECOND);
  return board;
}

describe("a chain of five", () => {
  it("is noted in the reply that ends the game, and only the first time", async () => {
    const table = bot.server();
    expect(medalsOn(await played(table, CHAIN, "rated:false"))).toEqual([
      "🏅 **One** · Milestone: Five moves in one turn!",
    ]);
    expect(medalsOn(await played(table, CHAIN))).toEqual([]);
    expect(await profileOf(table.one)).toContain("🏅 Five moves in one turn");
    expect(await profileOf(table.two)).not.toContain("🏅");
  });

  it("does not count in the opening", async () => {
    const table = bot.server();
    expect(medalsOn(await bot.resign(table.two, await played(table, OPENING_CHAIN)))).toEqual([]);
  });

  it("goes with a voided game, and can then be earned again", async () => {
    const table = bot.server();
    const board = await played(table, CHAIN);
    const { id } = await bot.record(board);
    await table.manager.send(await table.manager.type("/kalah moderate"), `mod-void-sure:${id}`);
    await bot.settle();
    expect([medalsOn(board), await milestonesOf(bot.db, table.one.id)]).toEqual([[], []]);
    expect(medalsOn(await played(table, CHAIN))).toHaveLength(1);
  });
});

it("gives nothing for a game that was no fair test", async () => {
  const table = bot.server();
  const record = await bot.record(await bot.win(table));
  expect(earnerOn(record, "first")).toBe(table.one.id);
  const unfair = [
    ...[
      { rules: { ...record.rules, capture: "avalanche" } },
      { startPosition: evenStart(1) },
      { headStart: 3 },
    ],
    ...[{ aided: true }, { takebackStep: 3 }, { movedAtRandom: true }, { outcome: null }],
    ...[{ stakes: "voided" }, { stakes: "barred" }, { firstId: `server-${table.guildId}` }],
  ];
  expect(unfair.filter((change) => earnerOn({ ...record, ...change }, "first"))).toEqual([]);
});

describe("a comeback", () => {
  it("is proven after the game, even across a restart, and is then sought no more", async () => {
    const table = bot.server();
    const proofs = vi.spyOn(bot.club.engine, "comeback");
    const board = await played(table, COMEBACK);
    expect([medalsOn(board), proofs.mock.calls]).toEqual([[], []]);
    await bot.restart();
    await bot.settle();
    expect(medalsOn(board)).toEqual(["🏅 **One** · Milestone: Won a lost game!"]);
    expect(await profileOf(table.one)).toContain("🏅 Won a lost game");
    await played(table, COMEBACK);
    await bot.settle();
    expect(proofs).toHaveBeenCalledTimes(1);
  });

  it("is not a win from behind that was never lost, nor one by resignation", async () => {
    const table = bot.server();
    const proofs = vi.spyOn(bot.club.engine, "comeback");
    const boards = [
      await played(table, BEHIND_BUT_WINNING),
      await bot.resign(table.two, await played(table, COMEBACK.slice(0, -1))),
    ];
    expect([boards.flatMap(medalsOn), await bot.db.$count(comebackChecks)]).toEqual([[], 0]);
    expect(proofs).toHaveBeenCalledTimes(1);
  });

  it.each([COMEBACK, COMEBACK_BY_OWN_MOVE])(
    "shares one line with a new level on a private board, which is then forgotten: %s",
    async (moves) => {
      const { one } = bot.server();
      const board = await againstComputer(
        one,
        await one.send(await one.type("/kalah profile"), "practice"),
        moves,
      );
      await bot.pass(MINUTE);
      expect(board.onlyFor).toBe(one.id);
      expect(medalsOn(board)).toEqual(["🏅 Milestone: Won a lost game · Level 1 beaten!"]);
      expect(await bot.db.$count(messages, eq(messages.viewerId, one.id))).toBe(0);
    },
  );

  it("goes to nobody if the winner's data is deleted first", async () => {
    const table = bot.server();
    const proofs = vi.spyOn(bot.club.engine, "comeback").mockImplementation(async () => {
      await leave(table.one);
      return true;
    });
    const board = await played(table, COMEBACK);
    await bot.settle();
    expect([proofs.mock.calls.length, (await bot.record(board)).earned]).toEqual([1, null]);
  });

  it("is given up after a day of failing proofs", async () => {
    vi.spyOn(bot.club.engine, "comeback").mockRejectedValue(new Error("The worker died."));
    await played(bot.server(), COMEBACK);
    await bot.pass(DAY);
    expect([bot.errors().length, await bot.db.$count(comebackChecks)]).toEqual([1, 0]);
  });
});

it("notes a level on the board that first beat it", async () => {
  const { one } = bot.server();
  const beat = async (level) =>
    medalsOn(
      await againstComputer(one, await one.type(`/kalah play level:${level} first:me`), BEHIND_BUT_WINNING),
    );
  expect(await beat(2)).toEqual(["🏅 Milestone: Level 2 beaten!"]);
  expect(await beat(2)).toEqual([]);
  expect(await beat(3)).toEqual(["🏅 Milestone: Level 3 beaten!"]);
  expect(await profileOf(one)).toContain("🏅 Best level beaten: **3");
});
