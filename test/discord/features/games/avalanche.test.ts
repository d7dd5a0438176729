import { describe, expect, it, vi } from "vitest";
import { SECOND } from "../../../../src/club/club.js";
import { turnSteps } from "../../../../src/discord/features/games/turn-steps.js";
import { AVALANCHE_PAGE } from "../../../../src/discord/features/learning/views.js";
import { gridTiles } from "../../../../src/discord/ui/board-layout.js";
import {
  describeChances,
  describeMove,
  describeTurn,
  summariseTurn,
} from "../../../../src/discord/ui/moves.js";
import { Story } from "../../../../src/discord/ui/picture/story.js";
import { LANGUAGES, TRANSLATORS } from "../../../../src/i18n/translate.js";
import { replay } from "../../../../src/kalah/game.js";
import { formatMoves } from "../../../../src/kalah/notation.js";
import { AVALANCHE, LONGEST_TURN, MOST_RELAYS } from "../../../support/avalanche.js";
import { gameOf } from "../../../support/games.js";
import { gameIdOf, useBot } from "../../../support/harness.js";
import { control, houses } from "../../../support/player.js";

const bot = useBot();
const ENGLISH = { t: TRANSLATORS.en, textMode: false };
const ONE_RELAY = gameOf(AVALANCHE, "0,0,1,0,0,2/9/6,0,0,0,0,0/9 S", "F");

describe("a relay", () => {
  it("is told by its route, with the seats named in text mode", () => {
    const [report] = gameOf(AVALANCHE, "0,0,0,0,1,1/9/1,0,0,0,0,0/9 S", "E").history;
    expect(describeMove(ENGLISH, report)).toBe("E→F→a: 2 relays, up to 🔴\u00a0c");
    expect(describeMove({ ...ENGLISH, textMode: true }, report)).toBe(
      "E, which relayed from South's F, North's A: 2 relays, up to North's C",
    );
  });

  it("ends its line in text mode, so that it does not run into the next move", () => {
    const { history } = gameOf(AVALANCHE, "1,2,0,2,0,2/9/2,0,3,0,1,2/9 S", "BA");
    expect(describeTurn({ ...ENGLISH, textMode: true }, history)).toMatch(
      /^B, which relayed from South's D: 1 relay, extra move\nThen A/,
    );
  });

  it.each(LANGUAGES)("keeps to short lines in %s, however long it is", (language) => {
    const render = { ...ENGLISH, t: TRANSLATORS[language] };
    const sentences = [
      summariseTurn(render, "south", LONGEST_TURN.history),
      ...MOST_RELAYS.history.map((report) => describeMove(render, report)),
    ];
    expect(sentences.filter(({ length }) => length > 45)).toEqual([]);
  });

  it("rings each house that it emptied", () => {
    const tiles = gridTiles(ONE_RELAY, "south")
      .flat()
      .filter(({ kind }) => kind === "house");
    // From f to a, then from A to F.
    expect(tiles.map(({ mark }) => mark?.[0] ?? "-").join("")).toBe("-----o-l---o");
  });

  it("leaves captures out of the chances", () => {
    expect(describeChances(ENGLISH, gameOf(AVALANCHE, "1,2,0,2,0,2/9/2,0,3,0,1,2/9 S"))).toBe(
      "Extra move: B",
    );
  });
});

describe("the turn viewer", () => {
  it.each([
    ["a relay past an empty row", gameOf(AVALANCHE, "0,0,0,0,0,2/9/6,0,0,0,0,0/9 S", "F"), 0],
    ["the longest relays", MOST_RELAYS, 0],
    ["an ordinary turn in mid-game", gameOf({}, "start", "CFba"), 2],
  ])("draws each step of %s with the counts of that step", (_name, game, from) => {
    const steps = turnSteps(replay(game, formatMoves(game).slice(0, from)), game.history.slice(from));
    for (const step of steps)
      expect(new Story(step.game, 0).present().pits.map(({ length }) => length)).toEqual(
        step.game.position.pits,
      );
    expect(steps.at(-1).game.position).toEqual(game.position);
  });

  it("goes by relays, by moves and by turns", async () => {
    const table = bot.server();
    const { one } = table;
    const board = await bot.play(table, await bot.game(table, "capture:avalanche seeds:3"), "B");
    const viewer = await one.more(board, "Last turn");
    expect(control(viewer, "Earlier turn").disabled).toBe(true);
    expect((await one.click(viewer, "Next")).content).toMatch(
      /B: sowed 3, up to 🔵\sE.*🔵\sE was not empty, so its 4 seeds are sown next/s,
    );
    await one.click(viewer, "Next");
    expect((await one.click(viewer, "Next")).content).toMatch(/relay 2 of 4\n🔴\sb: sowed 4, up to 🔴\sf$/m);
    expect((await one.click(viewer, "Later move")).content).not.toContain("sown next");
    expect(control(viewer, "Later turn").disabled).toBe(true);

    await bot.play(table, board, "a");
    await one.click(await one.click(viewer, "Earlier move"), "Later move");
    expect((await one.click(viewer, "Later turn")).content).toContain("Before **Two**'s turn");
    expect((await one.click(viewer, "Earlier turn")).content).toContain("Before **One**'s turn");
  });
});

describe("a game of avalanche", () => {
  it("previews a relay before it is confirmed", async () => {
    const table = bot.server();
    const { one } = table;
    await one.click(await one.type("/kalah preferences"), "Confirm my moves");
    const board = await bot.game(table, "capture:avalanche seeds:3 clock:1d");
    expect((await one.click(board, "B")).content).toMatch(
      /Not played yet.*B→E→…→D: 4 relays, up to 🔴\sb · store \+2/s,
    );
  });

  it("says what happened before the position in text mode", async () => {
    const table = bot.server();
    const { one } = table;
    for (const label of ["Confirm my moves", "Turn text mode on"])
      await one.click(await one.type("/kalah preferences"), label);
    const board = await bot.game(table, "capture:avalanche seeds:3 clock:1d");
    const preview = await one.click(board, "B");
    expect(preview.content).toMatch(/^🔎 \*\*Not played yet.*4 relays.*sows along/s);
    await one.click(preview, "Confirm");
    const viewer = await one.click(await one.send(board, `turn:${gameIdOf(board)}:1`), "Next");
    expect(viewer.content).toMatch(/^\*\*One.*sown next.*sows along/s);
  });

  it("can be reviewed when its first turn wins it", async () => {
    const table = bot.server();
    const board = await bot.game(table, "capture:avalanche position:0,0,0,0,1,1/3/1,0,0,0,0,0/0 S");
    await bot.play(table, board, "F");
    expect((await table.one.click(board, "Review")).content).toContain("Page 1");
  });

  it("has a lesson that answers a wrong house with what a relay needs", async () => {
    const { one } = bot.server();
    const page = await one.send(await one.type("/kalah help"), `lesson:${AVALANCHE_PAGE}`);
    expect((await one.click(page, "A")).content).toContain("Land on other seeds");
  });

  it("is played out against the computer, with a hint, its rules and a review", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah play level:5 first:me preset:avalanche seeds:3");
    expect((await one.click(board, "Hint")).content).toContain("💡");
    expect((await one.more(board, "Rules")).content).toContain("**Avalanche!**");
    while ((await bot.record(board)).endedAt === null) {
      if (houses(board).length > 0) await one.click(board, houses(board)[0].label[0]);
      else await bot.pass(2 * SECOND);
    }
    const review = await one.click(board, "Review");
    await bot.pass(2 * SECOND);
    expect(review.content).toContain("Page 1");
  });
});

describe("the computer's longest chain", () => {
  it.each([0, 500, 1100])(
    "takes at most 5 s and three changes when a search takes %i ms",
    async (searchMs) => {
      const { one } = bot.server();
      const moves = formatMoves(LONGEST_TURN);
      const choose = vi.spyOn(bot.club.engine, "choose").mockImplementation(async ({ game, wholeTurn }) => {
        bot.time += searchMs;
        return wholeTurn ? moves.slice(game.history.length) : moves[game.history.length];
      });
      const board = await one.type(
        "/kalah play level:6 first:opponent capture:avalanche seeds:6 finish:play-out",
      );
      const [began, seen] = [bot.time, new Set()];
      while (!seen.has(moves) && bot.time - began < 10 * SECOND) {
        await bot.pass(SECOND / 4);
        seen.add((await bot.record(board)).moves);
      }
      choose.mockRestore();
      expect(bot.time - began).toBeLessThanOrEqual(5 * SECOND);
      seen.delete("");
      expect(seen.size).toBeLessThanOrEqual(3);
      expect(board.content).toContain("**Oracle** made 48 moves");
      expect((await bot.record(board)).step).toBe(48);
    },
  );
});
