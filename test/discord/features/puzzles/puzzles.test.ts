import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { DAY } from "../../../../src/club/club.js";
import {
  allPuzzles,
  isForced,
  PUZZLE_FILE,
  puzzleById,
  puzzleGame,
} from "../../../../src/club/puzzles/collection.js";
import { seededRandom } from "../../../../src/engine/random.js";
import { read } from "../../../support/figures.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { control } from "../../../support/player.js";
import { expectProven } from "./proof.js";

/** The digest of the puzzles and of proof.ts when every puzzle was last proven. */
const PROVEN_DIGEST = "125ad00e24a4";

const bot = useBot();
const puzzleOn = (message) => puzzleById(gameIdOf(message));

async function solve(player, message) {
  for (const { move } of puzzleOn(message).steps.filter((step) => !isForced(step)))
    await player.click(message, move);
  return message;
}

describe("the puzzles", () => {
  it("number over a thousand, from a single capture to long chains", () => {
    const puzzles = allPuzzles();
    expect(new Set(puzzles.map(({ id }) => id)).size).toBeGreaterThanOrEqual(1000);
    expect(puzzleGame(puzzles[0], 1).history).toMatchObject([{ capture: { seeds: expect.any(Number) } }]);
    expect(
      puzzles.filter(({ steps }) => steps.length >= 5 && steps.slice(0, 4).every(({ reply }) => !reply))
        .length,
    ).toBeGreaterThan(10);
  });

  it("each have exactly one winning move at every step, and a true refutation of every other", () => {
    const hash = createHash("sha1");
    for (const file of [PUZZLE_FILE, new URL("proof.ts", import.meta.url)]) hash.update(readFileSync(file));
    const digest = hash.digest("hex").slice(0, 12);
    // While the puzzles and their check are unchanged, a sample shows that the engine still agrees.
    const random = seededRandom(1);
    expectProven(allPuzzles().filter(() => digest !== PROVEN_DIGEST || random() < 0.03));
    expect(digest, "Every puzzle has now been proven, so put this in PROVEN_DIGEST.").toBe(PROVEN_DIGEST);
  });
});

describe("/kalah puzzle", () => {
  it("is solved in private, raises the rating and the streak, and picks harder ones", async () => {
    const { one } = bot.server();
    const message = await one.type("/kalah puzzle");
    const first = puzzleOn(message);
    expect(puzzleOn(await one.type("/kalah puzzle"))).toBe(first);
    expect(await solve(one, message)).toMatchObject(
      privateTo(one, /Solved!.*rating: 1\d\d\d \(\+\d+\) · this/s),
    );
    expect(puzzleOn(await one.click(message, "Next puzzle")).rating).toBeGreaterThan(first.rating);
    expect(read(await solve(one, message))).toContain("streak 2 (best 2)");
    expect(read(await one.type("/kalah leaderboard board:puzzles"))).toMatch(
      /5 solved puzzles\n\*\*One\*\* \d+\? · 3 more to solve$/,
    );
    for (let solved = 2; solved < 5; solved++) await solve(one, await one.click(message, "Next puzzle"));
    expect(read(await one.type("/kalah leaderboard board:puzzles"))).toMatch(/🥇 \*\*One\*\* \d+ · ✓ 5/);
  });

  it("shows the refutation of a wrong move, and counts it once", async () => {
    const { one } = bot.server();
    const message = await one.type("/kalah puzzle");
    const [{ move, wrong }] = puzzleOn(message).steps;
    const [mistake] = Object.keys(wrong);
    const [wrongId, rightId] = [control(message, mistake).custom_id, control(message, move).custom_id];
    const failed = read(await one.send(message, wrongId));
    expect(failed).toMatch(
      new RegExp(
        `Not that one.*🔵 \\w+ played \\*\\*${mistake}.*(win|draw).*was \\*\\*${move}\\*\\*.*\\(−\\d+\\) · this`,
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

  it("has one daily puzzle for everybody, posted once a day until the channel refuses", async () => {
    const { one, two, manager, channel } = bot.server();
    const panel = await manager.click(await manager.type("/kalah settings"), "Post the daily puzzle in…", [
      channel.id,
    ]);
    await bot.pass(1000);
    await bot.restart();
    await bot.pass(60_000);
    const [post, ...others] = bot.posted(channel);
    expect(others).toEqual([]);
    const attempt = await one.click(post, "Solve it");
    expect(puzzleOn(attempt)).toBe(puzzleOn(await two.type("/kalah puzzle daily:true")));
    expect(read(await two.type("/kalah puzzle daily:true"))).toMatch(/^### Daily puzzle/);
    await solve(one, attempt);
    const reopened = read(await one.click(post, "Solve it"));
    expect(reopened).toMatch(/Already solved.*Solution: 🔵 \*\*[A-F]\*\*.*rating: \d+ · this/s);
    await bot.pass(DAY);
    expect(new Set(bot.posted(channel).map(puzzleOn)).size).toBe(2);
    channel.restriction = "no-permission";
    for (let day = 0; day < 3; day++) await bot.pass(DAY);
    expect(bot.requests.filter(({ refused }) => refused)).toHaveLength(1);
    expect(read(await manager.click(panel, "Language", ["en"]))).toMatch(/puzzle is off.*Daily puzzle: off/s);
  });
});
