import { describe, expect, it } from "vitest";
import { formatPosition } from "../../../../src/kalah/notation.js";
import { gameOf } from "../../../support/games.js";
import { useStudyBot } from "./support.js";

const bot = useStudyBot();
const REFUSED = /one of your running games/;
const MOVES = "CFbaDbFBcBdF";
const { pits, turn } = gameOf({}, "start", MOVES).position;

async function running(moves = MOVES, options = "") {
  const table = bot.server();
  return { ...table, game: await bot.play(table, await bot.game(table, options), moves) };
}

describe("a position from a running game", () => {
  it("is refused to its players in any disguise, until the game is over", async () => {
    const { one, two, three, game } = await running();
    const mirrored = {
      pits: [...pits.slice(7), ...pits.slice(0, 7)],
      turn: turn === "south" ? "north" : "south",
    };
    const asked = [
      `moves:${MOVES}`,
      `moves:${MOVES}D`,
      `moves:${MOVES}E`,
      `moves:${MOVES.slice(0, -2)}`,
      `position:${formatPosition(mirrored)}`,
      `position:${formatPosition({ pits: pits.with(6, 1).with(13, 3), turn })}`,
      `moves:{"rules":{"finish":"play-out","ending":"no-move"},"moves":"${MOVES}"}`,
    ];
    const elsewhere = two.in(bot.server().channel);
    for (const options of asked)
      for (const player of [one, elsewhere])
        expect((await player.type(`/kalah analyse ${options}`)).content, options).toMatch(REFUSED);
    expect(bot.club.engine.study).not.toHaveBeenCalled();
    expect((await three.type(`/kalah analyse moves:${MOVES}`)).content).toContain("Best line");
    await bot.resign(two, game);
    expect((await one.type(`/kalah analyse moves:${MOVES}`)).content).toContain("Best line");
  });

  it("is allowed in the book, at the usual start and against the computer", async () => {
    const { one } = await running("C");
    expect((await one.type("/kalah analyse moves:C")).content).toContain("Best line");
    const long = await running("", "seeds:7");
    expect((await long.one.type('/kalah analyse moves:{"rules":{"seeds":7}}')).content).toContain(
      "Best line",
    );
    const alone = bot.server().one;
    await alone.click(await alone.type("/kalah play first:me seeds:6"), "A");
    expect((await alone.type("/kalah analyse preset:long moves:A")).content).toContain("Best line");
  });

  it("is refused on boards, shares and computer games that were opened before the game got there", async () => {
    const table = bot.server();
    const { one, two, channel } = table;
    const board = await one.type(`/kalah analyse moves:${MOVES}`);
    const preview = await one.click(board, "Share");
    await one.click(await one.click(board, "Share"), "Share it here");
    const [shared] = bot.posted(channel);
    const choice = await one.click(board, "Play on");
    const practice = await one.click(await one.click(board, "Play on"), "Play South");
    await bot.play(table, await bot.game(table), MOVES);
    for (const [player, message, name] of [
      ...["Flip", "Back", "Share", "Play on"].map((each) => [one, board, each]),
      [one, preview, "Share it here"],
      [two, shared, "Analyse"],
      [one, choice, "Play North"],
      [one, practice, "Hint"],
    ])
      expect((await player.click(message, name)).content, name).toMatch(REFUSED);
  });

  it("ends a best line that would run through it", async () => {
    const table = bot.server();
    const lineFor = async (player) =>
      /Best line.*: (.*)/
        .exec((await player.type("/kalah analyse preset:long")).content)[1]
        .replaceAll(" ", "");
    const whole = await lineFor(table.three);
    const position = formatPosition(gameOf({ seeds: 6 }, "start", whole.slice(0, 5)).position);
    await bot.game(table, `position:${position}`);
    expect(await lineFor(table.one)).toBe(whole.slice(0, 4));
    expect(await lineFor(table.three)).toBe(whole);
  });
});
