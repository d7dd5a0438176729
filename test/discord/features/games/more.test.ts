import { describe, expect, it } from "vitest";
import { SECOND } from "../../../../src/club/club.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";

const bot = useBot();
const beside = (board) => labels(board).filter((label) => !label.includes(" · "));

describe("the buttons beside the houses", () => {
  it("are the three that are needed now", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "rated:false opening:pie"), "A");
    expect(beside(board)).toEqual(["Swap", "Quit game", "More"]);
    await bot.play(table, board, "a");
    expect(beside(board)).toEqual(["Last turn", "Bring down", "More"]);
    await table.one.more(board, "Take back");
    expect(beside(board)).toEqual(["Allow", "Decline", "More"]);
    await table.two.click(board, "Decline");
    await table.two.more(board, "Offer draw");
    expect(beside(board)).toEqual(["Accept draw", "Decline", "More"]);
    expect(beside(await table.two.more(board, "My board"))).toEqual(["Last turn", "Refresh", "More"]);
  });

  it("never hide one offer behind another", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "rated:false"), "Aa");
    const earlier = await table.two.click(board, "More");
    await table.one.more(board, "Take back");
    expect((await table.two.click(earlier, "Offer draw")).content).toContain("needs an answer first");
    expect(beside(board)).toEqual(["Allow", "Decline", "More"]);
  });
});

describe("the panel behind More", () => {
  it("gives an onlooker nothing to play with", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    expect(labels(await table.three.click(board, "More"))).toEqual(["My board", "Last turn", "Rules"]);
  });

  it("still works after the game has moved on, and then closes", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    const panel = await table.one.click(board, "More");
    await bot.play(table, board, "Fb");
    await table.one.click(panel, "Offer draw");
    await bot.settle();
    expect([panel.content, labels(panel)]).toEqual(["🤝 **One** offers a draw.", []]);
    expect(board.content).toContain("**One** offers a draw.");
  });

  it("gives the result if the game has ended meanwhile", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    const panel = await table.one.click(board, "More");
    await bot.resign(table.two, board);
    expect((await table.one.click(panel, "Offer draw")).content).toContain("**Two** resigned");
  });

  it("warns before the first undo, and then says what was undone", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah play level:1 first:me");
    const panel = await one.click(await one.click(board, "C"), "More");
    await one.click(board, "F");
    for (let second = 0; second < 4; second++) await bot.pass(SECOND);
    const { moves } = await bot.record(board);
    expect((await one.click(panel, "Undo")).content).toContain("won't earn this level");
    await one.click(panel, "Undo");
    await bot.settle();
    expect((await bot.record(board)).moves).toBe("C");
    expect(board.content).toContain(`Taken back: **${[...moves.slice(1)].join(", ")}**`);
  });
});

describe.each([
  ["a draw", "Offer draw", "said no to a draw"],
  ["a takeback", "Take back", "said no to the takeback"],
])("declining %s", (_offer, ask, answer) => {
  async function asked(options = "") {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, `rated:false ${options}`), "AaF");
    const panel = await table.one.click(board, "More");
    await table.one.more(board, ask);
    return { ...table, board, panel };
  }

  it("stays on the board until the asker moves, who cannot ask again before that", async () => {
    const { one, two, board, panel } = await asked("clock:5+3");
    await two.click(board, "Decline");
    await two.click(board, "b");
    expect(board.content).toContain(`**Two** ${answer}`);
    expect(await one.click(panel, ask)).toMatchObject(privateTo(one, /just said no/));
    expect((await one.click(board, "E")).content).not.toContain(answer);
    await one.more(board, ask);
    expect(labels(board)).toContain("Decline");
  });

  it("gives way to the other player's offer", async () => {
    const { two, board } = await asked();
    await two.click(board, "Decline");
    await two.more(board, "Offer draw");
    expect(board.content).toContain("**Two** offers a draw");
    expect(board.content).not.toContain(answer);
  });

  it("is what a move does too", async () => {
    const { two, board } = await asked();
    expect((await two.click(board, "b")).content).toContain(`**Two** ${answer}`);
  });

  it("is for the other player alone", async () => {
    const { one, three, board } = await asked();
    expect(await one.click(board, "Decline")).toMatchObject(privateTo(one, /your own/));
    expect(await three.click(board, "Decline")).toMatchObject(privateTo(three, /not playing/));
    expect(labels(board)).toContain("Decline");
  });

  it("pings the asker in a slow game", async () => {
    const { one, two, board, channel } = await asked();
    await two.click(board, "Decline");
    await bot.pass(SECOND);
    const pings = bot.posted(channel).filter(({ notified }) => notified.includes(one.id));
    expect(pings.map(({ content }) => content)).toEqual([expect.stringContaining(`**Two** ${answer}`)]);
  });
});
