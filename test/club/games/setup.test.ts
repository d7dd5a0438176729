import { describe, expect, it } from "vitest";
import { createChallenge } from "../../../src/club/challenges/create.js";
import { playComputer } from "../../../src/club/computer/computer.js";
import { DEFAULT_CLOCK } from "../../../src/club/games/clock.js";
import { REDRAW_GRACE } from "../../../src/club/messages/messages.js";
import { parsePosition } from "../../../src/kalah/notation.js";
import { exportPerson } from "../../support/export.js";
import { useBot } from "../../support/harness.js";
import { labels } from "../../support/player.js";

const bot = useBot();
const POSITION = "2,2,3,4,5,5/3/1,5,4,3,2,6/3 N";
const startPosition = parsePosition(POSITION).value;
const termsRequest = { rules: { opening: "pie" }, startPosition, clock: DEFAULT_CLOCK };

/** A command would refuse the pie rule beside a position, so these tests call the club, and let the bot post the message. */
async function postedAfter(table, result) {
  expect(result.ok).toBe(true);
  await bot.pass(REDRAW_GRACE);
  return bot.posted(table.channel).at(-1);
}

describe("a game from a position in which North begins", () => {
  it("keeps its set-up from the challenge to the review, the exports and a rematch", async () => {
    const table = bot.server();
    const { one, two } = table;
    const request = { challenger: one.person, opponent: two.person, first: "me", rated: false, termsRequest };
    const challenge = await postedAfter(table, await createChallenge(bot.club, one.place, request));
    const board = await two.click(challenge, "Accept");
    expect(board.content).toMatch(/🔴 \*\*One\*\*.*\*\*One\*\*'s turn/s);

    expect(labels(await one.click(board, "a"))).toEqual(expect.arrayContaining(["A · 2", "Quit game"]));
    expect(labels(board)).not.toContain("Swap");
    expect(labels(await two.click(await two.click(board, "A"), "More"))).toContain("Resign");
    await bot.resign(two, board);
    expect(board.content).toContain("**One** wins");

    const replayed = await one.click(await one.click(board, "Review"), "Step through");
    expect(replayed.content).toMatch(/🔎 Next move, \*\*One\*\*: .*\*\*a\*\*.*After move 0 of 2/s);
    const [file] = (await one.click(replayed, "Export")).files;
    expect(JSON.parse(atob(file.base64))).toMatchObject({ position: POSITION, moves: "aA" });
    expect((await exportPerson(bot.club, one.id)).games).toMatchObject([{ startPosition: POSITION }]);

    const rematch = await two.click(await one.click(board, "Rematch"), "Accept");
    expect(rematch.content).toMatch(/🔴 \*\*Two\*\*.*\*\*Two\*\*'s turn/s);
  });

  it("goes back to that position on an undo", async () => {
    const table = bot.server();
    const { one } = table;
    const request = { level: 1, first: "me", termsRequest };
    const board = await postedAfter(
      table,
      await playComputer(bot.club, one.place, one.person, { ...request, locale: "en-US" }),
    );
    await one.more(await one.click(board, "a"), "Undo");
    expect((await bot.record(board)).game.position).toEqual(startPosition);
  });
});
