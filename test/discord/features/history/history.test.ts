import { Readable, Writable } from "node:stream";
import { describe, expect, it, vi } from "vitest";
import { analyseJsonl } from "../../../../src/cli/commands/analyse/jsonl.js";
import { formatPosition } from "../../../../src/kalah/notation.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";

const bot = useBot();

describe("a history", () => {
  it("pages through games, replays one, and hides another server's games from others", async () => {
    const table = bot.server();
    for (let game = 0; game < 6; game++) await bot.win(table);
    const history = await table.three.type(`/kalah history user:${table.two.id}`);
    expect(history.content).toMatch(/1\\\. 🔻 Lost to \*\*One\*\*.*Page 1 of 2/s);
    await table.three.click(await table.three.click(history, "Next"), "6");
    expect(history.content).toMatch(/resigned.*After move 2 of 2/s);
    expect((await table.three.click(history, "Back")).content).toMatch(
      /played A .*A: sowed 4.*After move 1 of 2/s,
    );
    expect(labels(history)).toContain("Export");
    const { channel } = bot.server();
    expect((await table.three.in(channel).type(`/kalah history user:${table.two.id}`)).content).toContain(
      "no finished games",
    );
    expect((await table.two.in(channel).type("/kalah history")).content).toContain("Page 1 of 2");
  });
});

describe("a review", () => {
  it("is computed once, shows the turning points, steps through the game and exports it", async () => {
    const table = bot.server();
    const board = await bot.resign(table.two, await bot.play(table, await bot.game(table), "Aa"));
    const search = vi.spyOn(bot.club.engine, "review");
    const [review] = await Promise.all([table.one.click(board, "Review"), table.two.click(board, "Review")]);
    await table.three.click(board, "Review");
    expect(search).toHaveBeenCalledTimes(1);
    expect(review).toMatchObject({
      ...privateTo(table.one, /\*\*One\*\*: accuracy 0%/),
      files: [{ name: "advantage.png" }],
    });
    expect(review.content).toContain(
      "Move 1, **One**: played **A**, but **C** was better by 22 seeds (proven).",
    );

    await table.one.click(review, "Move 1");
    expect(review).toMatchObject({
      files: [],
      content: expect.stringMatching(
        /No moves yet.*better by 22.*\*\*One\*\* ends 8 ahead.*After move 0 of 2/s,
      ),
    });
    expect((await table.one.click(review, "Next")).content).toMatch(
      /\*\*Two\*\*: played \*\*a\*\*, but \*\*c\*\*.*\(estimated\)/,
    );
    expect(labels(review)).toContain("Export");

    const [file] = (await table.one.click(review, "Export")).files;
    const responses = [];
    const output = new Writable({
      write: (line, _encoding, done) => done(void responses.push(JSON.parse(line))),
    });
    await analyseJsonl(Readable.from([Buffer.from(file.base64, "base64")]), output);
    expect(responses).toMatchObject([{ position: formatPosition((await bot.record(board)).game.position) }]);
  });
});
