import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY } from "../../../../src/club/club.js";
import { ratingChanges } from "../../../../src/db/schema.js";
import { legalMoves, playAll } from "../../../../src/kalah/game.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { control, controls, houses, labels } from "../../../support/player.js";

const bot = useBot();

describe("a game", () => {
  it("runs from the challenge to the leaderboard, with one Discord call a move", async () => {
    const table = bot.server();
    const board = await bot.game(table, "clock:10+5");
    const before = bot.requests.length;
    await bot.playOut(table, board);
    await bot.pass(10_000);
    const { moves, outcome } = await bot.record(board);
    expect(bot.requests.length - before).toBe(moves.length);
    expect(bot.posted(table.channel)).toEqual([board]);
    const [winner, loser] = outcome === "first" ? ["One", "Two"] : ["Two", "One"];
    expect(board.content).toMatch(
      new RegExp(`🏆 \\*\\*${winner}\\*\\* wins \\d+–\u2060\\d+\\.\\n.*(row is empty|over half)`),
    );
    expect(board.content).toMatch(new RegExp(`📈 \\*\\*${winner}\\*\\* 1500\\s→\\s1[6-8]\\d\\d`));
    expect(board.content).toMatch(new RegExp(`📉 \\*\\*${loser}\\*\\* 1500\\s→\\s1[1-3]\\d\\d`));
    expect((await table.three.type("/kalah leaderboard")).content).toMatch(
      new RegExp(
        `\\*\\*${winner}\\*\\* \\d+\\? · 4\\smore\\sgames\\n\\*\\*${loser}\\*\\* \\d+\\? · 4\\smore\\sgames`,
      ),
    );
  });

  it("has the mover's buttons in sowing order under their name, and tells the last turn", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "C");
    expect(board.components.slice(2, 4).map((row) => row.components.map(({ label }) => label))).toEqual([
      ["A · 4", "B · 4", "C · 0"],
      ["D · 5", "E · 5", "F · 5"],
    ]);
    expect(control(board, "C").disabled).toBe(true);
    expect(board.content).toMatch(/\*\*One\*\* again!\n\*\*One\*\* played \*\*C\*\*\n/);
    await bot.play(table, board, "F");
    expect(labels(board).slice(0, 6)).toEqual(["a · 5", "b · 5", "c · 5", "d · 5", "e · 4", "f · 4"]);
    expect(board.components[1].content).toBe("👇 **Two**'s turn");
  });

  it("offers the swap once under the pie rule, and the seats change", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "opening:pie"), "CF");
    expect(await table.one.click(board, "Swap")).toMatchObject(privateTo(table.one, /not your turn/));
    await table.two.click(board, "Swap");
    expect(board.content).toMatch(/🔴 \*\*One\*\*.*🔵 \*\*Two\*\*.*\*\*One\*\*'s turn/s);
    expect(labels(board)).not.toContain("Swap");
    await bot.resign(table.one, board);
    expect((await bot.record(board)).ratingChanges.map(({ edge }) => Math.abs(edge))).toEqual([0, 0, 0, 0]);
    expect(board.content).toContain("**Two** wins.\n**One** resigned.");
  });

  it("gives an onlooker and a player out of turn a private reason", async () => {
    const { two, three, ...table } = bot.server();
    const board = await bot.game({ ...table, two });
    for (const name of ["A", "Quit game"])
      expect(await three.click(board, name)).toMatchObject(privateTo(three, /not playing/));
    expect(await two.click(board, "A")).toMatchObject(privateTo(two, /not your turn/));
    expect((await bot.record(board)).moves).toBe("");
  });

  it("plays one move for many clicks at once, even during an extra move", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const [extra, other] = [control(board, "C").custom_id, control(board, "A").custom_id];
    await Promise.all(Array.from({ length: 8 }, () => table.one.send(board, extra)));
    await table.one.send(board, other);
    await bot.settle();
    expect((await bot.record(board)).moves).toBe("C");
    expect(labels(board)).toContain("C · 0");
    expect(bot.world.visible(table.channel.id, table.one.id)).toEqual([board]);
  });

  it("is rated once when a resignation races the last move", async () => {
    for (let round = 0; round < 4; round++) {
      const table = bot.server();
      const board = await bot.game(table, "seeds:3");
      const nextMove = () => houses(board)[0].label[0];
      while (legalMoves(playAll((await bot.record(board)).game, nextMove())).length > 0)
        await bot.play(table, board, nextMove());
      const confirmations = [await table.one.more(board, "Resign"), await table.two.more(board, "Resign")];
      const acts = [
        () => bot.play(table, board, nextMove()),
        () => table.one.click(confirmations[0], "Resign"),
        () => table.two.click(confirmations[1], "Resign"),
      ];
      await Promise.all((round % 2 ? acts : acts.toReversed()).map((act) => act()));
      await bot.pass(6000);
      expect(await bot.db.$count(ratingChanges, eq(ratingChanges.gameId, gameIdOf(board)))).toBe(4);
      expect((await table.one.type("/kalah profile")).content).toMatch(
        /Rating \S+ · (Won|Drawn|Lost)\u00a01\n/,
      );
      expect(labels(board)).toContain("Rematch");
    }
  });

  it.each([
    "sow",
    "sow:000000000000:0:A:x",
    "nonsense",
    "constructor",
    "sow:';drop table games;--:0:A",
    "sow:000000000000:-1:A",
  ])("does not trust the id %s", async (id) => {
    const table = bot.server();
    expect(await table.one.send(await bot.game(table), id)).toMatchObject(
      privateTo(table.one, /no longer works/),
    );
  });

  it("checks a well-formed but forged id against the game", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "C");
    const id = gameIdOf(board);
    const forged = {
      [`sow:${id}:1:C`]: /empty/,
      [`sow:${id}:1:*`]: /pie rule/,
      [`draw-accept:${id}:1`]: /No draw/,
      [`hint:${id}:1`]: /only for games against the computer/,
      [`undo:${id}:1`]: /only for games against the computer/,
      [`review:${id}`]: /until the game is over/,
      [`replay:${id}:0`]: /until the game is over/,
      "sow:000000000000:0:A": /can't find that game/,
    };
    for (const [customId, reason] of Object.entries(forged))
      expect(await table.one.send(board, customId)).toMatchObject(privateTo(table.one, reason));
    expect((await bot.record(board)).moves).toBe("C");
  });

  it("keeps hostile names as text", async () => {
    const { channel } = bot.server();
    const table = {
      one: bot.player("@everyone **x**", channel),
      two: bot.player("y", channel, { nickname: "\u202e`[a](http://b)\n# <@1>" }),
    };
    const board = await bot.win(table);
    const texts = [board, await table.one.type("/kalah leaderboard"), await table.one.type("/kalah history")];
    for (const { content, notified } of texts) {
      expect(content).toContain("**\\@\u200beveryone \\*\\*x\\*\\***");
      expect(content).toContain("**\\`\\[a\\]\\(http\\://b\\) \\# \\<\\@\u200b1\\>**");
      expect(notified).not.toContain("everyone");
    }
  });
});

describe("ending a game early", () => {
  it("allows an abort only until both have had a turn", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "A");
    const abort = control(board, "Quit game").custom_id;
    await bot.play(table, board, "a");
    expect(await table.one.send(board, abort)).toMatchObject(privateTo(table.one, /can only resign/));
    const other = await table.two.click(await bot.play(table, await bot.game(table), "A"), "Quit game");
    expect(other.content).toContain("cancelled");
    expect((await bot.record(other)).ratingChanges).toEqual([]);
  });

  it("confirms a resignation privately", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    const question = await table.one.more(board, "Resign");
    expect(question).toMatchObject(privateTo(table.one, /Give up/));
    await table.one.click(question, "Never mind");
    expect((await bot.record(board)).endedAt).toBeNull();
    expect((await bot.resign(table.one, board)).content).toContain("**One** resigned.");
  });

  it("needs both players for a draw, and a move declines the offer", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    const offer = `draw:${(await bot.record(board)).id}:2`;
    await table.two.send(board, offer);
    expect(await table.two.send(board, offer)).toMatchObject(privateTo(table.two, /your own offer/));
    expect(await table.two.click(board, "Accept draw")).toMatchObject(privateTo(table.two, /your own offer/));
    await bot.play(table, board, "F");
    expect(board.content).not.toContain("offers a draw");
    await table.one.more(board, "Offer draw");
    await table.two.click(board, "Accept draw");
    // The first mover was expected to do better than a draw.
    expect(board.content).toMatch(/A draw.*📉 \*\*One.*📈 \*\*Two/s);
  });

  it("ends an idle game by itself, and aborts one in which a player has yet to move", async () => {
    const table = bot.server();
    const [bothMoved, oneMoved] = [
      await bot.play(table, await bot.game(table), "Aa"),
      await bot.play(table, await bot.game(table), "A"),
    ];
    await bot.pass(DAY - 1);
    expect(houses(bothMoved)).not.toEqual([]);
    await bot.pass(1);
    expect(bothMoved.content).toMatch(/\*\*Two\*\* wins.*\*\*One\*\* ran out of time.*📈/s);
    expect(oneMoved.content).toContain("cancelled: **Two** ran out of time");
    expect(controls(oneMoved).map(({ label }) => label)).toEqual(["Rematch", "More"]);
  });
});

describe("/kalah move", () => {
  it.each(["c", "C", " 3 ", "Ｃ", "C · 4"])("plays %j, privately and on the board", async (typed) => {
    const table = bot.server();
    const board = await bot.game(table);
    expect(await table.one.type(`/kalah move house:${typed}`)).toMatchObject(
      privateTo(table.one, /played \*\*C\*\*/),
    );
    await bot.settle();
    expect(board.content).toContain("played **C**");
  });

  it("names what is wrong, suggests the legal houses, and asks which of two games is meant", async () => {
    const table = bot.server();
    const { one, two } = table;
    expect(await one.type("/kalah move a")).toMatchObject(privateTo(one, /no running games/));
    const board = await bot.play(table, await bot.game(table), "C");
    expect(await one.type("/kalah move house:7")).toMatchObject(privateTo(one, /“7” is not a house/));
    expect(await one.type("/kalah move house:c")).toMatchObject(privateTo(one, /empty/));
    expect(await two.type("/kalah move house:a")).toMatchObject(privateTo(two, /not your turn/));
    expect(await one.suggestions("/kalah move house:")).toEqual(["A", "B", "D", "E", "F"]);
    expect(await one.in(bot.server().channel).type("/kalah move house:a")).toMatchObject(
      privateTo(one, /Which game/),
    );
    await bot.game({ one: two, two: one });
    expect(await one.type("/kalah move house:a")).toMatchObject(privateTo(one, /Which game/));
    expect(await one.suggestions("/kalah move house:a game:tw")).toHaveLength(2);
    await one.type(`/kalah move house:a game:${gameIdOf(board)}`);
    expect((await bot.record(board)).moves).toBe("CA");
  });
});
