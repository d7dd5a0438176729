import { afterEach, describe, expect, it } from "vitest";
import { changeGame } from "../../../../src/club/games/change.js";
import { withEnding } from "../../../../src/club/games/turns.js";
import { legalMoves, playAll } from "../../../../src/kalah/game.js";
import { formatPosition } from "../../../../src/kalah/notation.js";
import { succeed } from "../../../../src/kalah/result.js";
import { gameOf } from "../../../support/games.js";
import { gameIdOf } from "../../../support/harness.js";
import { useStudyBot } from "./support.js";

const bot = useStudyBot();
const REFUSED = /one of your running games/;
const RATED = /too close to a rated game/;
const MOVES = "CFbaDbFBcBdF";
const { pits, turn } = gameOf({}, "start", MOVES).position;

const started = [];

async function running(moves = MOVES, options = "", table = bot.server()) {
  started.push({ ...table, game: await bot.play(table, await bot.game(table, options), moves) });
  return started.at(-1);
}

afterEach(async () => {
  for (const { game } of started.splice(0))
    await changeGame(bot.club, gameIdOf(game), (_, now) => succeed(withEnding("aborted", null, now)));
  await bot.settle();
});

describe("a position from a running game", () => {
  it("shows no values to its players or their friends in any disguise, until the game is over", async () => {
    const { one, two, three, game } = await running();
    const mirrored = {
      pits: [...pits.slice(7), ...pits.slice(0, 7)],
      turn: turn === "south" ? "north" : "south",
    };
    const live = gameOf({}, "start", MOVES);
    const twoOn = `D${legalMoves(playAll(live, "D"))[0]}`;
    const asked = [
      `moves:${MOVES}`,
      `moves:${MOVES}D`,
      `moves:${MOVES}E`,
      `moves:${MOVES}${twoOn}`,
      `moves:${MOVES.slice(0, -2)}`,
      `position:${formatPosition(mirrored)}`,
      `position:${formatPosition({ pits: pits.with(6, 1).with(13, 3), turn })}`,
      `moves:{"rules":{"finish":"play-out","ending":"no-move"},"moves":"${MOVES}"}`,
    ];
    const elsewhere = two.in(bot.server().channel);
    for (const options of asked)
      for (const player of [one, elsewhere, three, bot.server().one]) {
        const { content } = await player.type(`/kalah analyse ${options}`);
        expect(content, options).toMatch([one, elsewhere].includes(player) ? REFUSED : RATED);
        expect(content).not.toMatch(/Best line|One|Two/);
      }
    expect(bot.club.engine.study).not.toHaveBeenCalled();
    await bot.resign(two, game);
    expect((await one.type(`/kalah analyse moves:${MOVES}`)).content).toContain("Best line");
  });

  it("is kept only from its players if the game is casual", async () => {
    const { one, three } = await running(MOVES, "rated:false");
    expect((await one.type(`/kalah analyse moves:${MOVES}`)).content).toMatch(REFUSED);
    expect((await three.type(`/kalah analyse moves:${MOVES}`)).content).toContain("Best line");
  });

  it("leaves the board working, so that an honest study can go on past it", async () => {
    const { three } = await running();
    const board = await three.type(`/kalah analyse moves:${MOVES.slice(0, -2)}`);
    expect(board.content).toMatch(RATED);
    expect((await three.click(board, "Back")).content).toContain("Best line");
  });

  it("shows no values if the game came to it during the search", async () => {
    const table = await running("");
    const { study } = bot.club.engine;
    const search = study.getMockImplementation();
    study.mockImplementationOnce(async (task) => {
      await changeGame(bot.club, gameIdOf(table.game), () =>
        succeed({ game: task.game, step: MOVES.length }),
      );
      return search(task);
    });
    expect((await table.three.type(`/kalah analyse moves:${MOVES}`)).content).toMatch(RATED);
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

  it("is refused on boards, shared boards and computer games that were opened before the game got there", async () => {
    const table = bot.server();
    const { one, two, channel } = table;
    const board = await one.type(`/kalah analyse moves:${MOVES}`);
    await one.click(await one.click(board, "Share"), "Share it here");
    const [shared] = bot.posted(channel);
    const choice = await one.click(board, "Play on");
    const practice = await one.click(await one.click(board, "Play on"), "Play as Blue");
    await running(MOVES, "", table);
    for (const [player, message, name] of [
      ...["Flip", "Back"].map((each) => [one, board, each]),
      [two, shared, "Analyse"],
      [one, choice, "Play as Red"],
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
