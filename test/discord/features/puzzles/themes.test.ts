import { describe, expect, it } from "vitest";
import { openPuzzle } from "../../../../src/club/puzzles/attempts.js";
import { allPuzzles } from "../../../../src/club/puzzles/collection.js";
import { puzzleAttempts } from "../../../../src/db/schema.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { THEMES } from "../../../../src/kalah/reasons/themes.js";
import { read } from "../../../support/figures.js";
import { useBot } from "../../../support/harness.js";
import { control } from "../../../support/player.js";
import { fail, press, puzzleOn, solve } from "./support.js";

const bot = useBot();
const nameOf = (theme) => TRANSLATORS.en(`theme.${theme}`);

describe("a theme", () => {
  it.each(THEMES)("is picked, and Next puzzle stays in it: %s", async (theme) => {
    const { one } = bot.server();
    const message = await one.click(
      await one.click(await one.type("/kalah puzzle"), "Themes"),
      nameOf(theme),
    );
    const first = puzzleOn(message);
    expect(message.content).toContain(`### Puzzle · ${nameOf(theme)}`);
    const second = puzzleOn(await one.click(await solve(one, message), "Next puzzle"));
    await one.click(await fail(one, message), "Show me");
    const third = puzzleOn(await one.click(message, "Next puzzle"));
    expect([...new Set([first, second, third])]).toMatchObject(Array(3).fill({ theme }));
  });

  it("keeps its own unfinished puzzle, as the mix does, so that none can be swapped for another", async () => {
    const { one } = bot.server();
    const ids = ["puzzle-next", ...THEMES.map((theme) => `puzzle-theme:${theme}`)];
    const first = [];
    for (const id of ids) first.push(puzzleOn(await press(one, id)));
    expect(new Set(first).size).toBe(ids.length);
    for (const [index, id] of ids.entries()) expect(puzzleOn(await press(one, id))).toBe(first[index]);
  });

  it("opens one puzzle for two taps at once", async () => {
    const { one } = bot.server();
    await one.type("/kalah puzzle");
    const tap = () => openPuzzle(bot.club, one.person, null, { theme: "chain" });
    const opened = await Promise.all([tap(), tap(), tap()]);
    expect(new Set(opened.map(({ value }) => value.puzzleId)).size).toBe(1);
  });

  it("that is unknown offers the others", async () => {
    const { one } = bot.server();
    expect((await press(one, "puzzle-theme:constructor")).content).toContain("Pick a theme");
  });

  it("is named only when a mixed puzzle is over, with its lesson", async () => {
    const { one } = bot.server();
    const message = await one.type("/kalah puzzle");
    const { theme } = puzzleOn(message);
    expect(JSON.stringify(message).toLowerCase()).not.toContain(theme);
    expect((await fail(one, message)).content).toContain(`Theme: ${nameOf(theme)}`);
    expect(control(message, "Lesson").custom_id).toBe(`learn-theme:${theme}`);
    expect(control(message, "Next puzzle").custom_id).toBe("puzzle-next");
  });

  it("that is used up gives its oldest puzzle again, unrated", async () => {
    const { one } = bot.server();
    await one.type("/kalah puzzle");
    const all = allPuzzles().filter(({ theme }) => theme === "hoarding");
    const done = { playerId: one.id, state: "failed", ratingChange: -9 };
    await bot.db
      .insert(puzzleAttempts)
      .values(all.map(({ id }, at) => ({ ...done, puzzleId: id, startedAt: 1e12 + at })));
    const message = await press(one, "puzzle-theme:hoarding");
    expect(puzzleOn(message)).toBe(all[0]);
    expect(message.content).toContain("not rated");
    expect(read(await solve(one, message))).toMatch(/Solved!.*Your rating: 700$/s);
    expect(puzzleOn(await one.click(message, "Next puzzle"))).toBe(all[1]);
  });
});
