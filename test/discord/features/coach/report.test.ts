import { eq, sql } from "drizzle-orm";
import { describe, expect, it, vi } from "vitest";
import { games, reviews } from "../../../../src/db/schema.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { control, labels } from "../../../support/player.js";
import { countWords } from "../../../support/words.js";
import { CAPTURE, coachOf, MISSED, played, reviewed } from "./support.js";

const bot = useBot();

/** A table whose `one` has missed the capture in three reviewed games. */
async function withHabit() {
  const table = bot.server();
  const boards = [];
  for (const outcome of ["first", "second", "second"])
    boards.push(await reviewed(bot, table, CAPTURE, MISSED, { outcome }));
  return { ...table, boards };
}

describe("with too few reviewed games", () => {
  it("says how many more, and leads to a game or to the latest one's review", async () => {
    const table = bot.server();
    const { one } = table;
    const empty = await coachOf(one);
    expect(empty).toMatchObject(privateTo(one, /Review 3 more games.*Play a game/s));
    expect(labels(empty)).toEqual(["Find a game"]);

    await reviewed(bot, table, CAPTURE, MISSED);
    await played(bot, table, CAPTURE, MISSED);
    const latest = await played(bot, table, CAPTURE, MISSED);
    await played(bot, table, CAPTURE, MISSED, { stakes: "voided" });
    await played(bot, table, CAPTURE, "Af");
    const screen = await coachOf(one);
    expect(screen.content).toContain("Review 2 more games");
    expect(control(screen, "Review a game").custom_id).toBe(`review:${gameIdOf(latest)}`);
    await one.click(screen, "Review a game");
    expect((await coachOf(one)).content).toContain("Review 1 more game,");
  });
});

describe("what to work on", () => {
  it("names the commonest mistake and the results on each side, with no search, and leads to practice", async () => {
    const table = await withHabit();
    const { one, two } = table;
    await reviewed(bot, { one: two, two: one }, CAPTURE, MISSED, { outcome: "draw" });
    const searches = [vi.spyOn(bot.club.engine, "review"), vi.spyOn(bot.club.engine, "lines")];
    const screen = await coachOf(one);
    for (const search of searches) {
      expect(search).not.toHaveBeenCalled();
      search.mockRestore();
    }
    expect(screen.onlyFor).toBe(one.id);
    expect(screen.content.replaceAll("\u00a0", " ").split("\n")).toEqual([
      "### What to work on",
      "**You miss captures.** That's your most common mistake: 3 out of 3.",
      "",
      "Moving first: Won 1 · Lost 2",
      "Moving second: Drawn 1",
      "Review 4 more games to see if you're improving.",
      "-# From 4 reviewed games",
    ]);
    expect(countWords(screen.content)).toBeLessThanOrEqual(50);
    expect(control(screen, "Lesson").custom_id).toBe("learn-theme:capture");
    expect(control(screen, "Puzzles").custom_id).toBe("puzzle-theme:capture");
    expect((await coachOf(two)).content).toContain("I can't see a mistake that you keep making.");
  });

  it("sees improvement only once the recent games are clearly better", async () => {
    const table = bot.server();
    const { one, two } = table;
    for (let game = 0; game < 4; game++) await reviewed(bot, table, CAPTURE, MISSED);
    // The second player makes no mistake in this game.
    for (let game = 0; game < 4; game++) await reviewed(bot, { one: two, two: one }, CAPTURE, MISSED);
    expect((await coachOf(one)).content).toMatch(/You're improving! Your accuracy rose from \d\d% to 100%/);
    expect((await coachOf(two)).content).toMatch(/slipped from 100% to \d\d%/);
    for (let game = 0; game < 4; game++) await reviewed(bot, table, CAPTURE, MISSED);
    expect((await coachOf(one)).content).toContain("No clear change yet.");
  });

  it("counts neither a voided game nor a move that followed a hint", async () => {
    const { one, boards } = await withHabit();
    const change = (board, columns) =>
      bot.db
        .update(games)
        .set(columns)
        .where(eq(games.id, gameIdOf(board)));
    await change(boards[0], { hinted: ["A"] });
    expect((await coachOf(one)).content).toContain("2 out of 2");
    await change(boards[1], { stakes: "voided" });
    expect((await coachOf(one)).content).toContain("Review 1 more game,");
  });

  it("leads to the reviews of earlier releases, which have no lines or no findings until they are opened", async () => {
    const { one, boards } = await withHabit();
    const change = (board, findings) =>
      bot.db
        .update(reviews)
        .set({ findings, moves: [{ mistake: true }] })
        .where(eq(reviews.gameId, gameIdOf(board)));
    const withoutLines = sql`(select jsonb_agg(each - 'lines') from jsonb_array_elements(findings) each)`;
    for (const board of boards) await change(board, withoutLines);
    for (let opened = 0; opened < 2; opened++) {
      const screen = await coachOf(one);
      expect(screen.content).toContain("Open your older reviews again");
      await one.click(screen, "Review a game");
    }
    expect((await coachOf(one)).content).toContain("2 out of 3");

    await change(boards[0], null);
    const screen = await coachOf(one);
    expect(screen.content).toContain("Review 1 more game,");
    expect(control(screen, "Review a game").custom_id).toBe(`review:${gameIdOf(boards[0])}`);
  });

  it("is offered on a person's own profile and history, and is about whoever taps", async () => {
    const { one, three, boards } = await withHabit();
    expect((await one.click(await one.type("/kalah history"), "What to work on")).content).toContain(
      "3 out of 3",
    );
    for (const command of ["profile", "history"])
      expect(labels(await three.type(`/kalah ${command} user:${one.id}`))).not.toContain("What to work on");
    expect(await three.send(boards[0], "coach")).toMatchObject(privateTo(three, /Review 3 more games/));
  });
});
