import { PassThrough, Readable } from "node:stream";
import { describe, expect, it } from "vitest";
import { analyseJsonl } from "../../../src/cli/commands/analyse/jsonl.js";
import { gameReport } from "../../../src/cli/commands/analyse/report.js";
import { analyseText } from "../../../src/cli/commands/analyse/text.js";
import { Analyst } from "../../../src/engine/analyst.js";
import { gameOf } from "../../support/games.js";

const analyst = new Analyst(new Map());
const analyse = (line, options = {}) => analyseText(line.split(" "), { ms: "0", ...options }, analyst);
const AFTER_CF = "4,4,0,5,5,0/2/5,5,5,5,4,4/0";
const NOTE = "Margins assume play to the last seed";

describe("kalah analyse", () => {
  it.each(["3-6 10", "1. CF c", `${AFTER_CF} North 10`, `${AFTER_CF}nc`])("reads %s", async (words) => {
    expect(await analyse(words)).toContain("5,4,0,5,5,0/2/5,5,0,6,5,5/1 S");
  });

  it("plays the moves from --position, and refuses a second position", async () => {
    const position = `${AFTER_CF} north`;
    expect(await analyse("1... 3", { position })).toBe(await analyse("CFc"));
    await expect(analyse(`${AFTER_CF} S`, { position })).rejects.toThrow("two positions");
  });

  it("says why the best move of a position is best", async () => {
    expect(await analyse("1,2,0,0,0,1/13/2,4,3,0,1,0/21 N", { ms: "2000" })).toContain(
      "c is better than e. e lets South capture 4.",
    );
  });

  it("gives the score, and no margin, for a move that ends the game at a majority", async () => {
    const position = "1,0,0,0,0,1/24/2,0,0,0,0,4/16 S";
    const stopped = await analyse(position, { ms: "200" });
    expect(stopped).toMatch(/^ {2}F {2}South wins 25-16 {2}<- best/m);
    expect(stopped.split("<- best")).toHaveLength(2);
    expect(stopped).toContain(NOTE);
    const playedOut = await analyse(position, { ms: "200", finish: "play-out" });
    expect(playedOut).toMatch(/^ {2}F +\+\d+ {2}proven/m);
    expect(playedOut).not.toContain(NOTE);
  });

  it("adds a win at once to the protocol's answer", async () => {
    const output = new PassThrough();
    const request = JSON.stringify({ position: "1,0,0,0,0,1/24/2,0,0,0,0,4/16 S", ms: 500 });
    await analyseJsonl(Readable.from([Buffer.from(`${request}\n`)]), output, analyst);
    expect(JSON.parse(output.read())).toMatchObject({ value: 2, exact: true, winsNow: "F" });
  });

  it("says whose the margins are until the swap is settled", async () => {
    const pie = { opening: "pie", seeds: "3", ms: "20" };
    expect(await analyse("D", pie)).toContain("first player's, who becomes North if");
    expect(await analyse("A", pie)).toContain("second player's, who stays North");
    expect(await analyse("A swap", pie)).not.toContain("player's");
  });

  it("reviews a finished game, with the deciding move, its reason and its two lines", async () => {
    const report = await analyse("1,1,0,0,2,2/13/1,0,0,6,2,2/18 S EAefBaAdAfeDf", { ms: "500" });
    expect(report).toMatch(
      /^Move 1 by South decided the game\..* B captures 7\.\n {2}Played: {2}E.*\n {2}Better: {2}B /m,
    );
    expect(report.match(/^Move /gm)).toHaveLength(1);
  });

  it("gives the score of a game's forced end", () => {
    expect(gameReport(gameOf({}, "start", "CDbdAcBafDEfdbAfaCbFaBe"), 50, analyst)).toMatch(
      /22\. B {2}\w+ wins 27-12 after forced moves.*23\. e {2}\w+ wins 27-12\nMargins assume/s,
    );
  });
});
