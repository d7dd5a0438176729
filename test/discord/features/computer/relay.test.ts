import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it, vi } from "vitest";
import { SECOND } from "../../../../src/club/club.js";
import { makeMove, resign } from "../../../../src/club/games/play.js";
import { changeGames } from "../../../../src/club/games/writer.js";
import { profileOf } from "../../../../src/club/profiles/profile.js";
import { mayAdvise } from "../../../../src/club/study/guard.js";
import { games } from "../../../../src/db/schema.js";
import { chooseBySkill } from "../../../../src/engine/levels.js";
import { legalMoves } from "../../../../src/kalah/game.js";
import { formatPosition } from "../../../../src/kalah/notation.js";
import { gameOf } from "../../../support/games.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";

const bot = useBot();
/** The book ends with B, which earns an extra move. */
const MOVES = "AaBCbDcEe";
const RANDOM = /🎲 The computer made a random move/;
const TOO_CLOSE = /^That position is too close/;
const running = [];

afterEach(async () => {
  vi.restoreAllMocks();
  for (const { one, board } of running.splice(0))
    await resign(bot.club, { gameId: gameIdOf(board), playerId: one.id });
  await bot.settle();
});

const after = (made) => gameOf({}, "start", MOVES.slice(0, made));
const positionAfter = (made) => `position:${formatPosition(after(made).position)}`;

async function ratedGame(made) {
  const table = bot.server();
  running.push({ ...table, board: await bot.play(table, await bot.game(table), MOVES.slice(0, made)) });
  return running.at(-1);
}

/** The engine's best moves are those of MOVES. `meanwhile` happens during each search. */
function fakeEngine(meanwhile = async () => {}) {
  const line = [...MOVES].map((move, made) => [formatPosition(after(made).position), move]);
  const best = async ({ game }) => {
    await meanwhile();
    return new Map(line).get(formatPosition(game.position)) ?? legalMoves(game)[0];
  };
  vi.spyOn(bot.club.engine, "hint").mockImplementation(async (task) => ({
    move: await best(task),
    guess: false,
  }));
  return vi.spyOn(bot.club.engine, "choose").mockImplementation(best);
}

async function computersTurn(board) {
  while (board.content.includes("is thinking")) await bot.pass(2 * SECOND);
  return bot.record(board);
}

describe.each(["the player", "a second account"])("a relay by %s", (who) => {
  const relayerAt = (table) => (who === "the player" ? table.one : bot.server().one);

  it("gets random moves from where the book ends, however often it undoes", async () => {
    fakeEngine();
    const table = await ratedGame(0);
    const relayer = relayerAt(table);
    const practice = await relayer.type("/kalah play level:6 first:opponent private:true");
    expect(await computersTurn(practice)).toMatchObject({ moves: "A", movedAtRandom: false });
    await bot.play(table, table.board, "Aa");
    const replies = new Set();
    for (let tries = 0; tries < 8; tries++) {
      await relayer.click(practice, "a");
      replies.add((await computersTurn(practice)).moves.slice(2, 4));
      expect(practice.content).toMatch(RANDOM);
      await relayer.click(practice, "Undo");
    }
    expect(new Set([...replies].map((turn) => turn[0]))).toEqual(new Set("B"));
    expect(replies.size).toBeGreaterThan(2);
    expect(practice.content).not.toContain("Two");
  });

  it("cannot start at the live position, and gets no move or hint by walking up to it", async () => {
    fakeEngine();
    const table = await ratedGame(7);
    const relayer = relayerAt(table);
    expect(await relayer.type(`/kalah play level:6 private:true ${positionAfter(7)}`)).toMatchObject(
      privateTo(relayer, TOO_CLOSE),
    );
    const practice = await relayer.type(`/kalah play level:6 first:me private:true ${positionAfter(6)}`);
    await relayer.click(practice, "c");
    await computersTurn(practice);
    expect(practice.content).toMatch(RANDOM);
    expect(await relayer.click(practice, "Hint")).toMatchObject(privateTo(relayer, TOO_CLOSE));
    expect((await bot.record(practice)).hint).toBeNull();
  });
});

it("checks each move of a turn that the engine found in one search", async () => {
  const { three } = await ratedGame(2);
  const practice = await three.type("/kalah play level:6 first:opponent private:true");
  const engine = fakeEngine();
  await computersTurn(practice);
  engine.mockResolvedValue("BC");
  await three.click(practice, "a");
  expect((await computersTurn(practice)).movedAtRandom).toBe(true);
});

it("holds back a hint when a rated game comes to the position during the search", async () => {
  const table = await ratedGame(0);
  const practice = await table.three.type(`/kalah play level:6 first:me ${positionAfter(7)}`);
  fakeEngine(async () => {
    for (const [step, move] of [...MOVES.slice(0, 7)].entries()) {
      const playerId = (move < "a" ? table.one : table.two).id;
      await makeMove(bot.club, { gameId: gameIdOf(table.board), playerId, step }, move);
    }
  });
  expect(await table.three.click(practice, "Hint")).toMatchObject(privateTo(table.three, TOO_CLOSE));
});

it("gives no level for beating a computer that moved at random", async () => {
  vi.spyOn(bot.club.engine, "choose").mockImplementation(async ({ game }) => legalMoves(game)[0]);
  const levelAfterWin = async (movedAtRandom) => {
    const { one, guildId } = bot.server();
    const practice = await one.type("/kalah play level:2 first:me");
    await changeGames(bot.db, eq(games.id, gameIdOf(practice)), { movedAtRandom });
    for (let record = await computersTurn(practice); houses(practice).length > 0; ) {
      await one.click(
        practice,
        chooseBySkill(record.game, { moves: 4, noise: 0 }, null, () => 0),
      );
      record = await computersTurn(practice);
    }
    expect(practice.content).toContain("**One** beat");
    return (await profileOf(bot.club, guildId, one.id, one.id)).bestLevel;
  };
  expect([await levelAfterWin(false), await levelAfterWin(true)]).toEqual([2, null]);
});

it("knows at once what another process has saved", async () => {
  // A club with another handle on the database keeps its own copy of the rated games.
  const other = { ...bot.club, db: Object.create(bot.db) };
  const refusal = async (made) => (await mayAdvise(other, "1", after(made), "move")).error?.code ?? null;
  expect(await refusal(5)).toBeNull();
  const table = await ratedGame(5);
  expect([await refusal(5), await refusal(9)]).toEqual(["rated-game", null]);
  await bot.play(table, table.board, MOVES.slice(5));
  expect([await refusal(5), await refusal(9)]).toEqual([null, "rated-game"]);
  await bot.resign(table.one, running.pop().board);
  expect(await refusal(9)).toBeNull();
});
