import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY } from "../../../../src/club/club.js";
import { inTurn } from "../../../../src/club/limits/costly.js";
import { setPreferences } from "../../../../src/club/players/preferences.js";
import { changeSettings } from "../../../../src/club/servers/servers.js";
import { players } from "../../../../src/db/schema.js";
import { DEFAULT_RULES } from "../../../../src/kalah/rules.js";
import { read } from "../../../support/figures.js";
import { gameIdOf, privateTo } from "../../../support/harness.js";
import { control, houses, labels } from "../../../support/player.js";
import { SMALL, useStudyBot } from "./support.js";

const bot = useStudyBot();
const letters = (board) =>
  houses(board)
    .map(({ label }) => label[0])
    .join("");

describe("opening a study board", () => {
  it("shows the start privately, with the book's proofs", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah analyse");
    expect(board).toMatchObject(privateTo(one, /With best play, Blue wins by 8\./));
    expect(read(board)).toContain("Moves for Blue**\nC: +8 · ");
    expect(board.content).toContain("Best line: CF");
  });

  it.each([
    ["moves:1. CF c 2. A", "After move 4: CF c A"],
    ["moves:3-6 10", "After move 3: CF c"],
    [`position:${SMALL} moves:ef`, "After move 2: EF"],
    [`moves:${SMALL} E`, "Custom start"],
    ["preset:fair moves:CF*", "After move 3: CF Swap"],
    ["preset:shuffled", "Shuffled start"],
    ["preset:avalanche", "Uneven start, 24 seeds a side · Avalanche"],
    ["preset:avalanche moves:C", /need their deal.*`position:4,4,4,4,4,4\/0\/4,4,4,4,4,4\/0 S`/],
    ["preset:avalanche position:C", /need their deal/],
    ["preset:avalanche position:4,4,4,4,4,4/0/4,4,4,4,4,4/0 S moves:C", /After move 1: C\n.*Avalanche/],
    [`preset:avalanche moves:${SMALL} B`, /that house is empty/],
    ['preset:avalanche moves:{"moves":"CF"}', /After move 2: CF$/],
    ["preset:fair moves:CF swap", "After move 3: CF Swap"],
    ["preset:fair moves:CF x", /`\*` or the word Swap.*f Swap`/s],
    ["moves:South C; North F", /“North” stands where/],
    ["moves:… C F", /first ones are missing/],
    ["moves:```json {“rules”:{“seeds”:6},“moves”:“AB”}``` a", "After move 3: AB a\n-# Study board · 6 seeds"],
    ["moves:CC", /Move 2/],
    ["position:4 4 4 4 4 4 0 4 4 4 4 4 4 0", /4,4/],
    ["position:50,0,0,0,0,1/0/40,0,0,0,0,1/0 S", /holds 84/],
    ['moves:{"rules":{"seed":6}}', /cannot read that line/],
    ['moves:{"Moves":"CF"}', /cannot read that line/],
    ['moves:{"moves":"CF', /cannot read that line/],
    ['moves:{"rules":{"capture":"avalanche","opening":"pie"}}', /cannot read that line/],
    ["preset:shuffled moves:CF", /need their deal/],
    ["position:0,0,0,0,0,0/23/0,0,0,0,0,0/25 -", /Red\*\* wins 25–23/],
  ])("answers %s", async (options, expected) => {
    expect(read(await bot.server().one.type(`/kalah analyse ${options}`))).toMatch(expected);
  });

  it("follows the server's rules, and changes one from its menu", async () => {
    const { one } = bot.server();
    await changeSettings(bot.club, one.place, () => ({
      rules: { ...DEFAULT_RULES, seeds: 3, opening: "pie" },
    }));
    const board = await one.type("/kalah analyse");
    expect(board.content).toContain("3 seeds · Pie rule");
    await one.click(board, "Change a rule", ["capture.avalanche"]);
    expect(board.content).toMatch(/3 seeds · Avalanche$/);
  });

  it("asks for the deal of typed moves where the server deals its starts", async () => {
    const { one } = bot.server();
    await changeSettings(bot.club, one.place, () => ({ dealt: true }));
    expect((await one.type("/kalah analyse")).content).toMatch(/Study board · Shuffled start$/);
    expect((await one.type("/kalah analyse moves:C")).content).toContain("need their deal");
    expect((await one.type("/kalah analyse preset:classic moves:C")).content).toContain("After move 1: C");
  });

  it("keeps the moves ahead in its form, and its place if they are sent back unchanged", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah analyse moves:CFbaDb");
    for (const name of ["Back", "Back"]) await one.click(board, name);
    await one.submit(await one.openForm(board, "Type…"));
    expect(board.content).toMatch(/After move 4: CF ba$/);
    expect((await one.click(board, "End")).content).toContain("After move 6: CF ba D b");
    await one.click(board, "Start");
    expect((await one.openForm(board, "Type…")).values.text).toBe("CFbaDb");
  });

  it("opens from a finished game and from its export, with the game's moves ahead", async () => {
    const table = bot.server();
    const game = await bot.game(table, "seeds:5");
    const id = gameIdOf(game);
    await bot.play(table, game, "Aa");
    expect((await table.three.send(game, `study-game:${id}:1`)).content).toMatch(/until the game is over/);
    await bot.resign(table.two, game);
    const replay = await table.two.send(game, `replay:${id}:1`);
    const board = await table.two.click(replay, "Analyse");
    expect(board).not.toBe(replay);
    expect(letters(board)).toBe("fedcba");
    expect((await table.two.click(board, "Next")).content).toContain("After move 2: A a");
    const line = /\{.*\}/.exec((await table.one.send(game, `export:${id}`)).content)[0];
    expect((await table.one.type(`/kalah analyse moves:${line}`)).content).toMatch(/A a\n.*5 seeds/);
  });

  it("takes typed text from its form, and stays as it is if that cannot be read", async () => {
    const { one } = bot.server();
    const board = await one.type(`/kalah analyse position:${SMALL} moves:E`);
    const form = await one.openForm(board, "Type…");
    expect(form.values.text).toBe(`${SMALL}\nE`);
    expect(await one.submit(form, { text: "CZ" })).not.toBe(board);
    await one.submit(await one.openForm(board, "Type…"), { text: `${SMALL}\nEF` });
    expect(board.content).toContain("After move 2: EF");
  });
});

describe("moving about", () => {
  it("plays both sides, goes back and forward, and drops the moves ahead only for another move", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah analyse moves:CFb");
    for (const name of ["Start", "C", "End"]) await one.click(board, name);
    expect(board.content).toContain("After move 3: CF b");
    for (const name of ["Back", "Back", "A"]) await one.click(board, name);
    expect(board.content).toContain("After move 2: CA");
    expect(control(board, "Next").disabled).toBe(true);
    expect(letters(board)).toBe("fedcba");
    expect(letters(await one.click(board, "Flip"))).toBe("fedcba");
  });

  it("plays one move for a double tap, keeps two boards apart, and works after a restart a year on", async () => {
    const { one } = bot.server();
    const [board, other] = [await one.type("/kalah analyse"), await one.type("/kalah analyse preset:quick")];
    const { custom_id: id } = control(board, "A");
    await Promise.all([one.send(board, id), one.send(board, id)]);
    expect(bot.club.engine.study).toHaveBeenCalledTimes(3);
    await bot.restart(365 * DAY);
    expect((await one.click(other, "B")).content).toMatch(/After move 1: B\n.*3 seeds/);
    expect((await one.click(board, "b")).content).toMatch(/After move 2: A b$/);
    expect((await one.send(board, "study:________")).content).toMatch(/no longer works/);
  });

  it("names the seats in text mode", async () => {
    const { one } = bot.server();
    await setPreferences(bot.club, one.person, { textMode: true });
    const { content } = await one.type("/kalah analyse preset:long moves:ABa");
    expect(content).toContain("South A, B; North A");
    expect(content).toMatch(/Moves for South\*\*\n- [A-F]: about [+−]?[\d.]+\n/);
  });
});

describe("the values", () => {
  it("give the board's own score for a move that ends the game", async () => {
    const board = await bot.server().one.type("/kalah analyse position:1,0,0,0,0,1/24/2,0,0,0,0,4/16 S");
    expect(read(board)).toContain("F: wins 25–16");
  });

  it("are charged once, and a deeper look again", async () => {
    const { one } = bot.server();
    const owed = async () =>
      (await bot.db.select().from(players).where(eq(players.id, one.id)))[0].searchRepaidAt - bot.time;
    const board = await one.type("/kalah analyse preset:long");
    const first = await owed();
    expect(first).toBeGreaterThan(0);
    await one.click(board, "Flip");
    expect(await owed()).toBe(first);
    await one.click(board, "Look deeper");
    expect(await owed()).toBeGreaterThan(first);
    expect(control(board, "Look deeper").disabled).toBe(true);
  });

  it("are left out while the allowance is spent, and the board still moves", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah analyse");
    await bot.db
      .update(players)
      .set({ searchRepaidAt: bot.time + DAY })
      .where(eq(players.id, one.id));
    await one.click(board, "A");
    expect(board.content).toMatch(/a lot of analysis.*<t:\d+:R>.*\n.*After move 1/);
    expect(bot.club.engine.study).toHaveBeenCalledTimes(1);
    await bot.pass(DAY);
    expect((await one.click(board, "Show values")).content).toContain("Best line");
  });

  it("are left out if the engine fails or has enough of this person's searches", async () => {
    const { one } = bot.server();
    bot.club.engine.study.mockRejectedValueOnce(new Error("The worker died"));
    const board = await one.type("/kalah analyse");
    expect(board.content).toContain("did not answer");
    let finish: () => void;
    const slow = new Promise<void>((resolve) => (finish = resolve));
    const others = [1, 2].map(() => inTurn(bot.club, one.id, { uses: "engine", ms: 1 }, () => slow));
    expect((await one.click(board, "Show values")).content).toContain("engine is busy");
    finish();
    await Promise.all(others);
    expect(bot.club.engine.study).toHaveBeenCalledTimes(1);
  });

  it("are not waited for, and serve the next click when they come late", async () => {
    const { one } = bot.server();
    const { study } = bot.club.engine;
    const search = study.getMockImplementation();
    let answer: () => void;
    study.mockImplementationOnce((task) => new Promise((resolve) => (answer = () => resolve(search(task)))));
    const board = await one.type("/kalah analyse");
    expect(labels(board)).toContain("Show values");
    answer();
    expect((await one.click(board, "Show values")).content).toContain("Best line");
    expect(study).toHaveBeenCalledTimes(1);
  });
});
