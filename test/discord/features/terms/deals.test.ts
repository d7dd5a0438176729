import { describe, expect, it } from "vitest";
import { loadChallenge } from "../../../../src/club/challenges/record.js";
import { MINUTE } from "../../../../src/club/club.js";
import { readDeals } from "../../../../src/club/games/deals.js";
import { games } from "../../../../src/db/schema.js";
import { gameIdOf, useBot } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";
import { seek, seekAnywhere } from "../../../support/seeks.js";
import { started } from "../tournaments/started.js";
import { allRulesOf, loseSoon, rowOf } from "./support.js";

const bot = useBot();
const SHUFFLED = readDeals().shuffled.map(({ row }) => row.join());
const dealOn = async (board) => rowOf(await bot.record(board));
const pickRule = async ({ manager }, value) =>
  manager.send(await manager.type("/kalah settings"), "set-rule", [value]);

describe("a shuffled game", () => {
  it("is dealt only when it begins, and is rated with no allowance for moving first", async () => {
    const table = bot.server();
    const { one, two } = table;
    const challenge = await one.type(`/kalah challenge opponent:${two.id} preset:shuffled first:me`);
    expect(challenge.content).toMatch(/Rated · .* · Shuffled start\n/);
    expect((await loadChallenge(bot.db, gameIdOf(challenge))).startPosition).toBeNull();
    expect(await allRulesOf(two, gameIdOf(challenge))).toContain("same uneven row of 24 seeds, drawn when");

    const board = await two.click(challenge, "Accept");
    const { pits } = (await bot.record(board)).startPosition;
    expect([SHUFFLED.includes(await dealOn(board)), pits.slice(7)]).toEqual([true, pits.slice(0, 7)]);
    const rules = await allRulesOf(one, gameIdOf(board));
    expect(rules).toContain(`Both rows start with ${pits.slice(0, 6).join(", ")}`);
    expect(rules).toContain("within 2 seeds of a draw");
    expect(rules + board.content).not.toMatch(/4 seeds|first move is allowed/);

    const { ratingChanges } = await loseSoon(bot, table, board, two);
    expect(ratingChanges.map(({ edge }) => Math.abs(edge))).toEqual([0, 0, 0, 0]);
  });

  it.each(["a match", "rematches"])("plays each deal from both seats in %s", async (kind) => {
    const table = bot.server();
    let board = await bot.game(table, `preset:shuffled ${kind === "a match" ? "games:4" : ""}`);
    const played = [];
    for (let game = 0; game < 4; game++) {
      played.push(await loseSoon(bot, table, board, table.two));
      if (kind === "rematches") await table.two.click(await table.one.click(board, "Rematch"), "Accept");
      board = bot.boards(table.channel).at(-1);
    }
    const [a, b, c, d] = played.map(rowOf);
    expect([a === b, b === c, c === d]).toEqual([true, false, true]);
    expect(played.map(({ firstId }) => firstId === table.one.id)).toEqual([true, false, true, false]);
  });

  it("begins a new match with a new deal, even after one that was cut short", async () => {
    const table = bot.server();
    const board = await table.one.click(await bot.game(table, "preset:shuffled games:2"), "Quit game");
    const offer = await loadChallenge(bot.db, gameIdOf(await table.one.click(board, "Rematch")));
    expect(offer).toMatchObject({ deal: "new", startPosition: null });
  });

  it("pairs two open challenges, but not with one for the even start", async () => {
    const { one, two, three } = bot.server();
    await one.type("/kalah challenge preset:shuffled");
    expect(houses(await two.type("/kalah challenge preset:classic"))).toEqual([]);
    expect(SHUFFLED).toContain(await dealOn(await three.type("/kalah challenge preset:shuffled")));
  });
});

describe("avalanche", () => {
  it.each([3, 4, 7])("deals an uneven start of %i seeds a house, and is unrated", async (seeds) => {
    const table = bot.server();
    const board = await bot.game(table, `preset:avalanche seeds:${seeds}`);
    expect(readDeals().avalanche[seeds].map(String)).toContain(await dealOn(board));
    expect((await bot.record(board)).stakes).toBe("casual");
    expect(await allRulesOf(table.one, gameIdOf(board))).not.toContain("perfect play");
  });

  it("is unrated as a server's default, where a seek is rated only if found anywhere", async () => {
    const [table, other] = [bot.server(), bot.server()];
    await pickRule(table, "capture=avalanche");
    const why = /Unrated.*Avalanche/s;
    expect((await table.three.type("/kalah tournament")).content).toMatch(why);
    expect((await table.three.type("/kalah challenge rated:true")).content).toContain(
      "server's default is avalanche",
    );
    expect((await seek(table.one)).content).toMatch(/Unrated.*Anywhere \(rated, usual rules\)/s);
    expect((await bot.record(await seek(table.two))).stakes).toBe("casual");

    await seekAnywhere(other.one, "rapid");
    const found = await bot.record(await seekAnywhere(table.manager, "rapid"));
    expect(found).toMatchObject({ stakes: "rated", rules: { capture: "standard" }, deal: "new" });
  });

  it("cannot be stored with another ending or opening", async () => {
    const { rules } = await bot.record(await bot.game(bot.server(), "capture:avalanche"));
    for (const conflict of [{ ending: "feeding" }, { opening: "pie" }])
      await expect(bot.db.update(games).set({ rules: { ...rules, ...conflict } })).rejects.toMatchObject({
        cause: { message: expect.stringContaining("games_rules") },
      });
  });
});

describe("a server's defaults", () => {
  it("give way to the latest pick, and the panel says what else changed", async () => {
    const table = bot.server();
    await pickRule(table, "opening=pie");
    expect((await pickRule(table, "capture=avalanche")).content).toMatch(
      /also: Free opening.*4 seeds · Avalanche\n/s,
    );
    expect((await pickRule(table, "ending=feeding")).content).toContain("also: Standard capture");
    expect((await pickRule(table, "dealt=true")).content).toMatch(
      /also: Ends when either.*rules: Shuffled start\n/s,
    );
    expect(SHUFFLED).toContain(await dealOn(await bot.game(table)));
    expect((await pickRule(table, "seeds=6")).content).toMatch(
      /also: Same seeds in every.*rules: 6 seeds\n/s,
    );
  });

  it.each([
    ["opening=pie", "capture:avalanche", { rules: { capture: "avalanche", opening: "free" } }],
    ["capture=avalanche", "ending:feeding", { rules: { capture: "standard" }, stakes: "rated" }],
    ["opening=pie", "headstart:2", { rules: { opening: "free" } }],
    ["dealt=true", "seeds:5", { startPosition: null, deal: null }],
    ["dealt=true", "preset:classic", { startPosition: null, deal: null }],
    ["seeds=6", "preset:shuffled", { rules: { seeds: 4 }, stakes: "rated" }],
  ])("of %s give way to %s", async (pick, typed, expected) => {
    const table = bot.server();
    await pickRule(table, pick);
    expect(await bot.record(await bot.game(table, typed))).toMatchObject(expected);
  });
});

describe("a tournament's start", () => {
  it.each([
    [null, "", "Shuffled start"],
    [null, "format:arena", "Shuffled start"],
    [null, "format:league", "Shuffled start"],
    [null, "preset:classic", ""],
    [null, "seeds:4", ""],
    ["seeds=6", "", "6\u00a0seeds"],
    ["dealt=false", "", ""],
  ])("with the manager's pick %s and the options '%s' is announced as '%s'", async (pick, typed, start) => {
    const table = bot.server();
    if (pick) await pickRule(table, pick);
    const { content } = await table.one.type(`/kalah tournament ${typed}`);
    expect(/Rated · [^·\n]+(?:· (.*))?\n/.exec(content)[1] ?? "").toBe(start);
  });
});

describe("a shuffled tournament", () => {
  async function playedOut(options, steps) {
    const event = await started(bot, "ABCD", `preset:shuffled ${options}`);
    const played = [];
    for (let step = 0; step < steps; step++) {
      for (const table of await event.boards())
        played.push(await loseSoon(bot, table, table.board, table.two));
      await event.wait(MINUTE / 2);
    }
    expect(played.filter((game) => !SHUFFLED.includes(rowOf(game)) || game.stakes !== "rated")).toEqual([]);
    return played;
  }
  const pairOf = ({ firstId, secondId }) => [firstId, secondId].sort().join();
  const kinds = (played, ...keys) => new Set(played.map((game) => keys.map((key) => key(game)).join())).size;
  const roundOf = ({ round }) => round;

  it.each(["swiss rounds:3", "round-robin"])("has one deal for each round of a %s", async (format) => {
    const played = await playedOut(`format:${format} twice:true clock:1h`, 12);
    expect([played.length, kinds(played, rowOf), kinds(played, roundOf, rowOf)]).toEqual([12, 3, 3]);
  });

  it("has one deal for each pairing of a league", async () => {
    const played = await playedOut("format:league twice:true", 6);
    expect([played.length, kinds(played, rowOf), kinds(played, pairOf, rowOf)]).toEqual([12, 6, 6]);
  });

  it("has a new deal for each game of an arena", async () => {
    const played = await playedOut("format:arena", 4);
    expect([played.length > 4, kinds(played, rowOf)]).toEqual([true, played.length]);
  });
});
