import { describe, expect, it } from "vitest";
import { AVALANCHE_PAGE, lessonView } from "../../../../src/discord/features/learning/views.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";

const bot = useBot();

describe("learning", () => {
  it("leads from the help through the lesson to a first game", async () => {
    const { one } = bot.server();
    const lesson = await one.click(await one.type("/kalah help"), "Learn the rules");
    expect(await one.click(lesson, "E")).toMatchObject(privateTo(one, /counter-clockwise.*You're Blue/s));
    await one.click(lesson, "Next");
    expect((await one.click(lesson, "A")).content).toContain("Not that one");
    expect(labels(lesson)).toEqual(["Try again"]);
    expect((await one.click(await one.click(lesson, "Try again"), "D")).content).toContain("You'd go again");
    expect((await one.click(lesson, "Next")).content).toMatch(/Capture the 7\*\* in 🔴\sc,/);
    expect((await one.click(lesson, "B")).content).toContain("Got them!");
    expect((await one.click(await one.click(lesson, "Next"), "F")).content).toMatch(/you win 25–\u2060?23/);
    expect(lesson.content).toContain("Page 4 of 4");
    expect(houses(await one.click(lesson, "Play the computer"))).toHaveLength(6);
  });

  it("offers avalanche after the last page, where only one house relays into the store", async () => {
    const { one } = bot.server();
    const lesson = await one.send(await one.type("/kalah rules"), "lesson-sow:3:F");
    await one.click(lesson, "Learn avalanche");
    for (const house of "ADF") {
      expect((await one.click(lesson, house)).content).toContain("Not that one");
      await one.click(lesson, "Try again");
    }
    expect((await one.click(lesson, "B")).content).toContain("three in D");
  });

  it.each([false, true])("has a next step everywhere, and seats only in text mode (%s)", (textMode) => {
    const render = { t: TRANSLATORS.en, tiles: null, textMode, style: "grid" };
    for (let page = 0; page <= AVALANCHE_PAGE; page++)
      for (const move of [null, ..."ABCDEF"]) {
        const { content, rows } = lessonView(render, page, move);
        expect(rows.flat().some((button) => button && !button.disabled)).toBe(true);
        expect(/South|North/.test(content), content).toBe(textMode);
      }
  });
});
