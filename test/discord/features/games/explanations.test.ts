import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeEnding } from "../../../../src/discord/ui/ending.js";
import { describeForbidden, describeGain } from "../../../../src/discord/ui/moves.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { STORE } from "../../../../src/kalah/board.js";
import { DEFAULT_RULES } from "../../../../src/kalah/rules.js";
import { choices, gameOf, playOut } from "../../../support/games.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { control, labels } from "../../../support/player.js";
import { summaryOf } from "../history/support.js";

const bot = useBot();
const render = { t: TRANSLATORS.en };

describe("a board", () => {
  it("shows both ratings under More, from the server's ladder of this season", async () => {
    const table = bot.server();
    const ratings = async () =>
      (await table.one.click(await bot.game(table), "More")).content.match(/\d+\?/g);
    expect(await ratings()).toEqual(["1500?", "1500?"]);
    await bot.win(table);
    expect(await ratings()).toEqual(["1657?", "1343?"]);
    await table.manager.send(await table.manager.type("/kalah moderate"), "mod-season-sure:1");
    expect(await ratings()).toEqual(["1500?", "1500?"]);
  });

  it("gives exactly what the store gained", () => {
    const rules = { ...DEFAULT_RULES, seeds: 7, capture: "empty", leftovers: "uncounted" };
    const property = fc.property(choices, (picks) => {
      const states = playOut(rules, picks);
      for (const [index, { history, position }] of states.slice(1).entries()) {
        const store = STORE[history.at(-1).seat];
        const gain = position.pits[store] - states[index].position.pits[store];
        expect(describeGain(render, history.slice(-1))).toBe(`store +${gain}`);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it("lets anybody step through the last turn", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "BfDeBfa");
    expect(board.content).toContain("**Two** played **f, a** and captured\u00a07!");
    const steps = await table.three.click(board, "Last turn");
    expect(steps).toMatchObject(privateTo(table.three, /Before \*\*Two\*\*'s turn/));
    expect((await table.three.click(steps, "Next")).content).toContain(
      "move 1 of 2\nf: extra move · store +1",
    );
    await bot.play(table, board, "C");
    expect((await table.three.click(steps, "Next")).content).toContain("move 2 of 2\na: captured 7");
    expect(control(steps, "Next").disabled).toBe(true);
  });

  it("says why a house with seeds is disabled", async () => {
    expect((await bot.game(bot.server(), "opening:no-store")).content).toContain(
      "Not C: the first move can't end in the store.",
    );
    expect(describeForbidden(render, gameOf({ ending: "feeding" }, "1,1,0,0,0,2/22/0,0,0,0,0,0/22 S"))).toBe(
      "Not A, B: you must sow into the empty row.",
    );
    expect(describeForbidden(render, gameOf({}, "start", "C"))).toBeNull();
  });

  it("says what ended a game under feeding", () => {
    const feeding = { ending: "feeding" };
    expect(describeEnding(render, gameOf(feeding, "start", "BdAbCaBbDbFbEbF"))).toMatch(
      /^Blue had no seeds for the extra move/,
    );
    expect(
      describeEnding(render, gameOf({ ending: "no-move" }, "1,0,0,0,0,0/23/0,0,0,0,0,0/24 S", "A")),
    ).toMatch(/^Red's row is empty/);
    expect(describeEnding(render, gameOf(feeding, "1,0,0,0,0,0/23/0,0,0,0,0,0/24 S", "A"))).toMatch(
      /^Blue couldn't give Red any seeds/,
    );
  });

  it.each([
    ["Sam", "Sam", "Sam \\(first\\)", "Sam \\(second\\)"],
    ["Sam", "ＳＡＭ\u200d", "Sam \\(first\\)", "ＳＡＭ\u200d \\(second\\)"],
    ["\u3164", "\u2800 \u3164", "first", "second"],
    ["Sam", "Kim", "Sam", "Kim"],
  ])("tells %j from %j", async (first, second, south, north) => {
    const { channel } = bot.server();
    const [one, two] = [
      bot.player(first, channel, { username: "first" }),
      bot.player(second, channel, { username: "second" }),
    ];
    const { content } = await bot.game({ one, two });
    expect(content).toContain(`🔵 **${south}**`);
    expect(content).toContain(`🔴 **${north}**`);
  });

  it("is not the only place that tells two people of one name apart", async () => {
    const { channel } = bot.server();
    const [one, two] = ["first", "second"].map((username) => bot.player("Sam", channel, { username }));
    const challenge = await one.type(`/kalah challenge opponent:${two.id}`);
    const tournament = await one.type("/kalah tournament");
    for (const player of [one, two]) await player.click(tournament, "Join");
    await bot.win({ one, two });
    for (const { content } of [
      await two.click(challenge, "Decline"),
      tournament,
      await one.type("/kalah leaderboard"),
    ])
      expect([content.includes("Sam \\(first"), content.includes("Sam \\(second")]).toEqual([true, true]);
  });
});

describe("text mode", () => {
  async function blindTable() {
    const table = bot.server();
    await table.two.click(await table.two.type("/kalah preferences"), "Turn text mode on");
    return table;
  }

  it("gives the reader's row first and after their name, with what faces it and the order of sowing", async () => {
    const table = await blindTable();
    const board = await bot.play(table, await bot.game(table), "CF");
    const own = await table.two.more(board, "My board");
    expect(own.content.split("\n").slice(0, 8)).toEqual([
      "**One** played C: extra move · F: sowed 5, up to North's D · store +2",
      "**Two**'s turn",
      expect.stringContaining("Time's up"),
      "**Two** · North",
      expect.stringMatching(
        /^North, in sowing order: house A has 5, facing South's F with 0; house B has 5, facing South's E with 5;.* North's store: 0\.$/,
      ),
      "**One** · South",
      "South, in sowing order: house A has 4; house B has 4; house C has 0; house D has 5; house E has 5; house F has 0. South's store: 2.",
      expect.stringMatching(
        /^North sows along its houses from A to F, into its store, then along the houses of South/,
      ),
    ]);
    expect(labels(own).slice(0, 2)).toEqual(["a · 5", "b · 5"]);
    expect(board.content).toMatch(/🟦.*North, in sowing order: house A has 5, facing South's F/s);
  });

  it("lists the reader's extra moves and captures, only on their turn and when unrated", async () => {
    const table = await blindTable();
    const [casual, rated] = [await bot.game(table, "rated:false"), await bot.game(table)];
    const own = [await table.two.click(casual, "My board"), await table.two.click(rated, "My board")];
    const chances = () => own.map(({ content }) => /Extra move: \w/.exec(content)?.[0]);
    expect(chances()).toEqual([undefined, undefined]);
    for (const board of [casual, rated]) await bot.play(table, board, "A");
    await bot.settle();
    expect(chances()).toEqual(["Extra move: C", undefined]);
  });

  it("has a lesson that needs no sight", async () => {
    const { two } = await blindTable();
    const lesson = await two.type("/kalah rules");
    const task = lesson.content;
    expect(task).toContain("facing North's F");
    expect(task + (await two.click(lesson, "E")).content).not.toMatch(/bottom|right|clockwise/);
  });

  it("has charts in words", async () => {
    const table = await blindTable();
    const review = await summaryOf(table.two, await bot.win(table));
    expect(review).toMatchObject({
      files: [],
      content: expect.stringContaining("With best play"),
    });
    expect((await table.two.type("/kalah profile")).content).toContain(
      "from 1500 to 1343 (low 1343, high 1500)",
    );
  });
});
