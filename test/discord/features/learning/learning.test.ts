import { describe, expect, it } from "vitest";
import { attemptAt } from "../../../../src/club/course/attempt.js";
import { PAGES, pagesOf, SYLLABUS } from "../../../../src/club/course/lessons.js";
import { deletePerson } from "../../../../src/club/privacy/deletion.js";
import { exportJson } from "../../../../src/club/privacy/export.js";
import { players } from "../../../../src/db/schema.js";
import { pageView } from "../../../../src/discord/features/learning/page-view.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { solutionsOf, triesOn } from "../../../club/course/walk.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { control, houses, labels } from "../../../support/player.js";

const bot = useBot();

const learn = async (player) => player.click(await player.type("/kalah lobby"), "Learn");
const storedPages = async () =>
  (await bot.db.select().from(players)).flatMap((row) => row.pagesSolved).length;
const send = async (player, id) => player.send(await player.type("/kalah help"), id);

describe("the rules", () => {
  it("lead from the help to a first game, or to the course", async () => {
    const { one } = bot.server();
    const page = await one.click(await one.type("/kalah help"), "Learn");
    expect(await one.click(page, "E")).toMatchObject(privateTo(one, /counter-clockwise.*You're Blue/s));
    await one.click(page, "Next");
    expect((await one.click(page, "A")).content).toContain("**A** ends 4 steps short of your store.");
    expect((await one.click(page, "D")).content).toContain("You'd go again");
    expect((await one.click(page, "Next")).content).toMatch(/Capture the 7\*\* in 🔴\sc,/);
    expect((await one.click(page, "B")).content).toContain("Got them!");
    expect((await one.click(await one.click(page, "Next"), "F")).content).toMatch(/you win 25–\u2060?23/);
    expect(page.content).toContain("Page 4 of 4");
    expect(control(page, "Learn to win").custom_id).toBe("course:counting:0");
    expect(houses(await one.click(page, "Play the computer"))).toHaveLength(6);
    expect((await learn(one)).content).toContain("### Counting");
    expect((await one.type("/kalah rules")).content).toContain("### Sowing");
  });

  it("answer the ids of earlier releases, and offer avalanche", async () => {
    const { one } = bot.server();
    expect((await send(one, "lesson:2")).content).toContain("### A capture");
    expect((await send(one, "lesson-sow:2:b")).content).toContain("Got them!");
    expect((await send(one, "lesson:99")).content).toContain("### Avalanche");
    const page = await one.click(await send(one, "lesson-sow:3:F"), "Learn avalanche");
    expect((await one.click(page, "A")).content).toMatch(/\*\*A\*\* stops in 🔵\sE/);
    expect((await one.click(page, "B")).content).toContain("three in D");
  });
});

describe("the course", () => {
  it("praises staying under the pie rule without playing the house, which may be a poor one", async () => {
    const { content } = await send(bot.server().one, "course-play:pie:1:a");
    expect(content).toContain("Right not to swap!");
    expect(content).not.toContain("played **a**");
  });

  it("is played from its first page to a game by following its buttons", async () => {
    const { one } = bot.server();
    const message = await send(one, "course:counting:0");
    for (const page of SYLLABUS.slice(1).flatMap(pagesOf)) {
      for (const move of solutionsOf(page)[0]) await one.click(message, move === "*" ? "Swap" : move);
      expect(message.content).toContain("✅");
      if (page !== PAGES.at(-1)) await one.click(message, labels(message)[0]);
    }
    expect(labels(message)).toEqual(["Play the computer", "Lessons"]);
    const list = await learn(one);
    expect(list.content).toContain("finished the course");
    expect(houses(await one.click(list, "Play the computer"))).toHaveLength(6);
  });

  it("plays the opponent's reply, and lets a wrong move be tried again from where it was", async () => {
    const { one } = bot.server();
    const page = await send(one, "course:hoarding:1");
    expect((await one.click(page, "C")).content).toContain("Red played **f, e**");
    expect((await one.click(page, "E")).content).toContain(
      "❌ **E** sows 6 seeds into Red's row. Then Red can win.",
    );
    expect((await one.click(page, "D")).content).toMatch(/You win 25–\u2060?23/);
  });

  it("plays out a wrong move beside a right one, and comes back for another try", async () => {
    const { one } = bot.server();
    const page = await one.click(await send(one, "course:dodging:0"), "E");
    expect(page.content).toMatch(/Red plays \*\*d\*\* and captures the seeds in 🔵\sA/);
    await one.click(page, "Show me");
    expect((await one.send(page, "course-show:dodging:0:E:2")).content).toMatch(/captured\s6!/);
    expect((await one.click(await one.click(page, "Try again"), "A")).content).toContain("Safe!");
  });

  it("ends a lesson with the next one and its theme's puzzles", async () => {
    const page = await send(bot.server().one, "course-play:dodging:2:A");
    expect(control(page, "Next lesson").custom_id).toBe("course:laps:0");
    expect(control(page, "Puzzles on this").custom_id).toBe("puzzle-theme:defence");
  });

  it("opens a theme's lesson, and the list for anything unknown", async () => {
    const { one } = bot.server();
    expect((await send(one, "learn-theme:defence")).content).toContain("### Dodging captures");
    for (const id of [
      "learn-theme:constructor",
      "course:constructor:0",
      "course-play:pie:7:A",
      "course-show:pie:7:A:1",
    ])
      expect((await send(one, id)).content).toContain("### Learn Kalah");
  });

  it("stops at a move that is illegal or wrong, whatever follows it", async () => {
    const { one } = bot.server();
    for (const moves of ["*DF", "EDF", "ADF"])
      expect((await send(one, `course-play:chains:0:${moves}`)).content).not.toContain("✅");
  });

  it.each([false, true])("has a next step everywhere, and seats only in text mode (%s)", (textMode) => {
    const render = { t: TRANSLATORS.en, tiles: null, textMode, style: "grid" };
    for (const page of PAGES)
      for (const attempt of [attemptAt(page), ...triesOn(page).map((each) => each.attempt)]) {
        const { content, rows } = pageView(render, attempt);
        expect(rows.flat().some((button) => button && !button.disabled)).toBe(true);
        expect(/South|North/.test(content), content).toBe(textMode);
        expect(content).not.toMatch(/\{\{|undefined|null|\*{4}/);
      }
  });
});

describe("progress", () => {
  it("is not stored for looking, or for a wrong move", async () => {
    const { one } = bot.server();
    await one.click(await learn(one), "Lessons");
    await one.click(await send(one, "learn-theme:chain"), "A");
    expect((await bot.db.select().from(players)).filter(({ id }) => id === one.id)).toEqual([]);
  });

  it("is each person's own, shows in the list, and is where Learn goes on", async () => {
    const { one, two } = bot.server();
    for (const id of ["laps:0:F", "laps:1:B", "laps:2:EF", "chains:0:DF", "chains:0:DF"])
      await send(one, `course-play:${id}`);
    const page = await learn(one);
    expect(page.content).toMatch(/### Chains.*Page 2 of 3/s);
    expect((await one.click(page, "Lessons")).content).toMatch(/⬜ Chains · 1 of 3.*✅ Laps/s);
    expect((await one.send(page, "lessons", ["laps"])).content).toMatch(/### Laps.*Page 1 of 3/s);
    expect((await learn(two)).content).toContain("### Sowing");
  });

  it("comes back to skipped lessons after the last", async () => {
    const { one } = bot.server();
    await send(one, "course-play:pie:2:D");
    expect((await learn(one)).content).toContain("### Counting");
  });

  it("is exported, and deleted", async () => {
    const { one } = bot.server();
    for (const id of ["laps:0:F", "chains:0:DF", "laps:0:F"]) await send(one, `course-play:${id}`);
    let json = "";
    for await (const piece of exportJson(bot.club, one.id)) json += piece;
    expect(JSON.parse(json).player.pagesSolved).toEqual(["chains.1", "laps.1"]);
    const before = await storedPages();
    await deletePerson(bot.club, one.id);
    expect(await storedPages()).toBe(before - 2);
    expect((await learn(one)).content).toContain("### Sowing");
  });
});
