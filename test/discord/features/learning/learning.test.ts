import { describe, expect, it } from "vitest";
import { privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";

const bot = useBot();

describe("learning", () => {
  it("leads from the help through the lesson to a first game", async () => {
    const { one } = bot.server();
    const lesson = await one.click(await one.type("/kalah help"), "Learn the rules");
    expect(await one.click(lesson, "E")).toMatchObject(
      privateTo(one, /E: sowed 4, up to North's b.*counter-clockwise/s),
    );
    await one.click(lesson, "Next");
    expect((await one.click(lesson, "A")).content).toContain("Not that one");
    expect(labels(lesson)).toEqual(["Try again"]);
    expect((await one.click(await one.click(lesson, "Try again"), "D")).content).toContain("D: extra move");
    expect((await one.click(await one.click(lesson, "Next"), "B")).content).toContain(
      "B: captured 8, with 7 from North's c",
    );
    expect((await one.click(await one.click(lesson, "Next"), "F")).content).toMatch(
      /South's row is empty, so North stores the 5 seeds left.*you win/s,
    );
    expect(lesson.content).toContain("Page 4 of 4");
    expect(houses(await one.click(lesson, "Play the computer"))).toHaveLength(6);
  });

  it("offers avalanche after the last page, where only one house relays into the store", async () => {
    const { one } = bot.server();
    const lesson = await one.send(await one.type("/kalah rules"), "lesson-sow:3:F");
    await one.click(lesson, "Learn avalanche");
    for (const house of "ADF") {
      expect((await one.click(lesson, house)).content).toMatch(/relay.*Not that one/s);
      await one.click(lesson, "Try again");
    }
    expect((await one.click(lesson, "B")).content).toMatch(/B→D: 1 relay, extra move.*three in D/s);
  });
});
