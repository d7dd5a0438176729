import { describe, expect, it } from "vitest";
import { DAY, HOUR } from "../../../../src/club/club.js";
import { puzzleGame } from "../../../../src/club/puzzles/collection.js";
import { standingOf } from "../../../../src/club/puzzles/rating.js";
import { dailyPuzzle, numberOf } from "../../../../src/club/puzzles/schedule.js";
import { guardFor } from "../../../../src/club/study/guard.js";
import { bars, dailyAttempts } from "../../../../src/db/schema.js";
import { playAll } from "../../../../src/kalah/game.js";
import { read } from "../../../support/figures.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { control, houses, labels } from "../../../support/player.js";
import { open, press, puzzleOn, solve } from "../puzzles/support.js";
import { goToWeekday, miss, solveDaily, stepOn, today, wrongHouses } from "./support.js";

const bot = useBot();
const daily = (player) => player.type("/kalah puzzle daily:true");
const standing = (player) => standingOf(bot.db, player.id, bot.time);

describe("the daily puzzle", () => {
  it("is the same for everybody, and stays solved", async () => {
    const { one, two } = bot.server();
    const day = await goToWeekday(bot, 0);
    const message = await daily(one);
    expect(message).toMatchObject(privateTo(one, new RegExp(`#${numberOf(day)} · Easy.*3 tries left`, "s")));
    expect((await two.click(await two.type("/kalah puzzle"), "Daily puzzle")).content).toBe(message.content);
    expect(read(await solveDaily(one, message))).toMatch(/🟩⬜⬜ Solved on the first try!.* rating \+\d+/s);
    await bot.restart();
    expect((await daily(one)).content).toBe(message.content);
    expect((await one.click(await one.click(message, "Show me"), "My result")).content).toContain(
      "first try",
    );
    expect(await standing(one)).toMatchObject({ won: 1, lost: 0 });
  });

  it("gives three tries, of which only the first is rated, and tells the answer only after the last", async () => {
    const { one, two } = bot.server();
    await goToWeekday(bot, 6);
    const message = await daily(one);
    const wrong = wrongHouses(message)[0].label[0];
    expect((await miss(one, message)).content).toContain(
      `Not **${wrong}**. Try another house.\n🟥⬜⬜ 2 tries left`,
    );
    expect(control(message, wrong).disabled).toBe(true);
    expect((await miss(one, message)).content).toContain("Last try!");
    expect(message.content).not.toContain("move was");
    expect(read(await miss(one, message))).toMatch(/🟥🟥🟥 Not this time.*move was.*rating [−+]\d/s);
    expect(read(await solveDaily(two, await daily(two), 2))).toContain("🟥🟥🟩 Solved in 3 tries!");
    for (const player of [one, two]) expect(await standing(player)).toMatchObject({ won: 0, lost: 1 });
  });

  it("takes one try for taps at once, whichever houses they hit, and none for an impossible move", async () => {
    const { one } = bot.server();
    await goToWeekday(bot, 6);
    const message = await daily(one);
    const ids = wrongHouses(message).map(({ custom_id }) => custom_id);
    await one.send(message, ids[0].replace(/.$/, "a"));
    await Promise.all([...ids, ...ids].map((id) => one.send(message, id)));
    expect((await daily(one)).content).toContain("2 tries left");
    expect(await standing(one)).toMatchObject({ lost: 1 });
  });

  it("counts but is not rated for somebody who has met it in the mix", async () => {
    const { one } = bot.server();
    await solve(one, await open(one, dailyPuzzle(today(bot) + 70)));
    await bot.pass(70 * DAY);
    expect((await solveDaily(one, await daily(one))).content).toMatch(
      /first try!.*seen before, so not rated/s,
    );
    expect(await standing(one)).toMatchObject({ won: 1 });
  });

  it("cannot be reached as an ordinary puzzle, even by somebody who had it open", async () => {
    const { one } = bot.server();
    const [day, { id, steps }] = [today(bot) + 70, dailyPuzzle(today(bot) + 70)];
    await open(one, { id });
    await bot.pass(70 * DAY);
    await miss(one, await daily(one));
    const ordinary = [
      `puzzle:${id}`,
      `solution:${id}:0`,
      `puzzle-show:${id}:0:A:1`,
      `solve:${id}:0:${steps[0].move}`,
    ];
    for (const forged of [...ordinary, `puzzle:${dailyPuzzle(day + 1).id}`])
      expect((await press(one, forged)).content).toContain("closed");
    expect((await press(one, `daily-show:${day}:0:A:1`)).content).toContain("You can still solve");
    expect(puzzleOn(await one.type("/kalah puzzle")).id).not.toBe(id);
    expect((await daily(one)).content).toContain("2 tries left");
  });

  it("is kept from the engine for as long as it counts", async () => {
    const { one } = bot.server();
    const puzzle = dailyPuzzle(await goToWeekday(bot, 4));
    const [asked, after] = [puzzleGame(puzzle, 0), playAll(puzzleGame(puzzle, 0), puzzle.steps[0].move)];
    const verdicts = async () => {
      const guard = await guardFor(bot.club, one.id);
      return [guard(asked, "hint"), guard(after, "values")];
    };
    expect((await one.type(`/kalah analyse position:${puzzle.position}`)).content).toContain(
      "🔒 That position is from a daily",
    );
    await bot.pass(35 * HOUR);
    expect(await verdicts()).toEqual(["daily-puzzle", "daily-puzzle"]);
    await bot.pass(HOUR);
    expect(await verdicts()).toEqual([null, null]);
  });

  it("keeps the streak of somebody who uses all three tries, but not of somebody who gives up", async () => {
    const { one, two } = bot.server();
    const day = (await goToWeekday(bot, 5)) + 1;
    for (const player of [one, two]) await solveDaily(player, await daily(player));
    await bot.pass(DAY);
    const message = await daily(one);
    while (houses(message).length > 0) await miss(one, message);
    expect(message.content).toMatch(/Not this time.*2-day streak/s);
    await press(two, `daily-solution-sure:${day}`);
    expect((await daily(two)).content).not.toContain("2-day streak");
  });

  it("of a day that has not begun cannot be opened, played or revealed", async () => {
    const { one } = bot.server();
    const { content } = await daily(one);
    for (const day of [today(bot) + 1, 999_999, 0])
      for (const id of [
        `daily:${day}`,
        `daily-solution-sure:${day}`,
        `daily-move:${day}:0:0:A`,
        `daily-show:${day}:0:A:0`,
      ])
        expect((await press(one, id)).content).toBe(content);
  });

  it("is not revealed through an earlier day that had the same puzzle", async () => {
    const { one } = bot.server();
    expect((await press(one, `daily-solution:${today(bot) - 56 * 7}`)).content).toContain("closed");
  });

  it("counts until the next day ends, and is then an ordinary puzzle", async () => {
    const { one, two } = bot.server();
    const day = await goToWeekday(bot, 1);
    const [early, late] = [await daily(one), await daily(two)];
    await bot.pass(35 * HOUR);
    expect(labels(await solveDaily(one, early))).toEqual(expect.arrayContaining(["Share", "Daily puzzle"]));
    await bot.pass(HOUR);
    expect((await two.click(late, stepOn(late).move)).content).toContain("is over");
    expect(puzzleOn(late)).toBe(dailyPuzzle(day));
    expect((await press(one, `daily:${day}`)).content).toContain("Already solved");
    await miss(one, await one.click(early, "Daily puzzle"));
    const kept = (await bot.db.select().from(dailyAttempts)).filter(({ playerId }) => playerId === one.id);
    expect(kept).toMatchObject([{ day: day + 2 }]);
  });
});

describe("Share", () => {
  it("posts the squares once in a channel, with a button for others", async () => {
    const { one, two, channel } = bot.server();
    const day = await goToWeekday(bot, 3);
    const result = await solveDaily(one, await daily(one), 1);
    await Promise.all([one.click(result, "Share"), one.click(result, "Share")]);
    const posted = bot.posted(channel);
    expect(posted.map(read)).toEqual([
      `🧩 **One** · Daily puzzle #${numberOf(day)} · Medium\n🟥🟩⬜ Solved in 2 tries!`,
    ]);
    expect(await one.click(await daily(one), "Share")).toMatchObject(privateTo(one, /already shared/));
    expect(houses(await two.click(posted[0], "Try it too"))).not.toEqual([]);
    expect(await press(two, `daily-share:${day}`)).toMatchObject(privateTo(two, /no result/));
  });

  it("works outside servers, in five places at most, and not where the person is barred", async () => {
    const { one, guildId } = bot.server();
    const result = await solveDaily(one, await daily(one));
    await bot.db.insert(bars).values({ serverId: guildId, userId: one.id, since: bot.time });
    expect(await one.click(result, "Share")).toMatchObject(privateTo(one, /barred/));
    const shareElsewhere = async () => {
      const away = one.in(bot.world.addChannel("friends", null));
      return away.click(await daily(away), "Share");
    };
    for (let count = 0; count < 5; count++) expect((await shareElsewhere()).onlyFor).toBeFalsy();
    expect(await shareElsewhere()).toMatchObject(privateTo(one, /5 places at most/));
  });
});
