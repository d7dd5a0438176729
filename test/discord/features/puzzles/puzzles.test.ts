import { describe, expect, it } from "vitest";
import { DAY } from "../../../../src/club/club.js";
import { read } from "../../../support/figures.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { control } from "../../../support/player.js";
import { puzzleOn, solve } from "./support.js";

const bot = useBot();

describe("/kalah puzzle", () => {
  it("is solved in private, raises the rating and the streak, and grows harder after ten starters", async () => {
    const { one } = bot.server();
    const message = await one.type("/kalah puzzle");
    const first = puzzleOn(message);
    expect(puzzleOn(await one.type("/kalah puzzle"))).toBe(first);
    expect(await solve(one, message)).toMatchObject(privateTo(one, /Solved!.*rating: [78]\d\d \(\+\d+\)/s));
    expect(first).toMatchObject({ set: "starter", steps: [{}] });
    await one.click(message, "Next puzzle");
    expect(read(await solve(one, message))).toContain("streak 2 (best 2)");
    expect(read(await one.type("/kalah leaderboard board:puzzles"))).toMatch(
      /5 solved puzzles\n\*\*One\*\* \d+\? · 3 more to solve$/,
    );
    for (let solved = 2; solved < 5; solved++) await solve(one, await one.click(message, "Next puzzle"));
    expect(read(await one.type("/kalah leaderboard board:puzzles"))).toMatch(/🥇 \*\*One\*\* \d+ · ✓ 5/);
    for (let solved = 5; solved < 10; solved++) {
      expect(puzzleOn(await one.click(message, "Next puzzle")).set).toBe("starter");
      await solve(one, message);
    }
    expect(puzzleOn(await one.click(message, "Next puzzle")).rating).toBeGreaterThan(900);
  });

  it("says what is wrong with a move, and counts it once", async () => {
    const { one } = bot.server();
    const message = await one.type("/kalah puzzle");
    const [{ move, wrong }] = puzzleOn(message).steps;
    const [mistake] = Object.keys(wrong);
    const [wrongId, rightId] = [control(message, mistake).custom_id, control(message, move).custom_id];
    const failed = read(await one.send(message, wrongId));
    expect(failed).toMatch(
      new RegExp(
        `Not that one.*\\*\\*${mistake}\\*\\* (loses|only draws).*was \\*\\*${move}\\*\\*.*\\(−\\d+\\)`,
        "s",
      ),
    );
    const uncounted = failed.replace(/ \(−\d+\)/, "");
    await bot.pass(DAY);
    expect(read(await one.send(message, wrongId))).toBe(uncounted);
    const again = read(await one.send(message, rightId));
    expect(again).toContain("Already tried");
    expect(again.split("\n").at(-1)).toBe(uncounted.split("\n").at(-1));
  });
});
