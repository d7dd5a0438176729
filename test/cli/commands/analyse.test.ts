import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { analyseJsonl } from "../../../src/cli/commands/analyse/jsonl.js";
import { Analyst } from "../../../src/engine/analyst.js";
import { readBook } from "../../../src/engine/book.js";

const analyst = new Analyst(readBook());

async function responsesTo(...chunks) {
  const output = new PassThrough();
  const written = text(output);
  await analyseJsonl(Readable.from(chunks.map((chunk) => Buffer.from(chunk))), output, analyst);
  output.end();
  return (await written).trim().split("\n").map(JSON.parse);
}
const ask = async (request) => (await responsesTo(JSON.stringify(request)))[0];
const AFTER_CF = "4,4,0,5,5,0/2/5,5,5,5,4,4/0 N";

describe("analyse --jsonl", () => {
  it("applies the rules", async () => {
    expect(await ask({ rules: { opening: "pie" }, moves: "CF" })).toEqual({
      position: AFTER_CF,
      legal: ["a", "b", "c", "d", "e", "f", "*"],
      result: null,
    });
    expect(await ask({ position: "0,0,0,0,0,1/22/2,0,0,0,0,4/19 S", moves: "F" })).toMatchObject({
      legal: [],
      result: "north",
    });
  });

  it.each(["cf", " C, F ", "C-F", "c > f;", "Ｃ\u00a0Ｆ", ["C", "F"], "1. CF", "3-6", [3, 6]])(
    "reads the moves %j",
    async (moves) => {
      expect((await ask({ moves })).position).toBe(AFTER_CF);
    },
  );

  it("reads a position with stray spaces and a lower-case side letter", async () => {
    expect((await ask({ position: " 4, 4, 0, 5, 5, 0 / 2 / 5 5 5 5 4 4 / 0  n" })).position).toBe(AFTER_CF);
  });

  it.each([
    [{ moves: "C C" }, /Move 2 \(C\) is illegal: that house is empty. Legal: A, B, D, E, F/],
    [{ moves: "G" }, /Move 1 \(G\).*letter from A to F/],
    [{ moves: "A*" }, /Move 2 \(\*\).*pie rule/],
    [{ moves: "C", rules: { opening: "no-store" } }, /may not end in the store/],
    [{ rules: { seeds: 8 } }, /"seeds" must be one of 3, 4, 5, 6, 7, not 8/],
    [{ rules: { captures: "empty" } }, /Unknown rule "captures"/],
    [{ position: "4,4,4,4,4/0/4,4,4,4,4,4/0 S" }, /south row needs 6 houses, not 5/],
    [{ position: "4,4,4,4,4,4/0/4,4,4,4,4,4/0" }, /must end in S or N/],
    [{ position: "4,4,-4,4,4,4/0/4,4,4,4,4,4/0 S" }, /"-4" is not a whole number/],
    [{ position: "99999999999,4,4,4,4,4/0/4,4,4,4,4,4/0 S" }, /more than 255 seeds/],
    [{ seeds: 6 }, /"seeds" belongs in "rules", as in {"rules":{"seeds":6}}/],
    [{ Capture: "nonsense" }, /"Capture" belongs in "rules"/],
    [{ preset: "avalanche" }, /Write {"rules":{"capture":"avalanche"}}, and give the deal as "position"/],
    [{ Preset: "fair" }, /Write {"rules":{"opening":"pie"}}\.$/],
    [{ preset: "shuffled" }, /Give the deal as "position"/],
    [{ preset: 7 }, /Give the rule options in "rules"/],
    [{ headStart: 5 }, /{"position":"4,4,4,4,4,4\/5\/4,4,4,4,4,4\/0 S"}/],
    [{ options: { seeds: 6 } }, /"options" holds rule options.*Write {"rules":{"seeds":6}}/],
    [{ settings: { seeds: 99 } }, /"settings" holds rule options/],
    [{ variant: { preset: "long" } }, /Write {"rules":{"seeds":6}}/],
    [{ game: { capture: "empty" } }, /"game" holds rule options/],
    [{ seed: 6 }, /{"rules":{"seeds":6}}/],
    [{ "rules.seeds": 6 }, /{"rules":{"seeds":6}}/],
    [{ Moves: "CF" }, /Unknown field "Moves". Did you mean "moves"/],
    [{ move: "C" }, /Did you mean "moves"/],
    [{ mvoes: "C" }, /Did you mean "moves"/],
    [{ "moves ": "C" }, /Did you mean "moves"/],
    [{ postion: AFTER_CF }, /Did you mean "position"/],
    [{ rule: {} }, /Did you mean "rules"/],
    [{ MS: 5 }, /Did you mean "ms"/],
    [{ rules: { moves: "CF" } }, /"moves" belongs at the top level/],
    [{ rules: { Seeds: 6 } }, /Did you mean "seeds"/],
    [{ rules: { seeds: [6] } }, /must be one of .*, not \[6\]/],
    [
      { rules: { capture: "avalanche", ending: "feeding" } },
      /only with the ending "either-empty", not "feeding"/,
    ],
    [{ rules: { opening: "pie", capture: "avalanche" } }, /only with the opening "free", not "pie"/],
    [{ moves: `${AFTER_CF} c` }, /belongs in "position"/],
    [{ moves: "2 5 7" }, /"7" belongs to another numbering/],
    [{ moves: [3.6] }, /house's number/],
    [{ moves: "4 4 4 4 4 4 0 4 4 4 4 4 4 0" }, /another layout.*as in "4,4,0,5,5,0/],
    [{ position: "4 4 4 4 4 4 0 4 4 4 4 4 4 0" }, /another layout.*as in "4,4,0,5,5,0/],
    [{ ms: -1 }, /"ms" must be a number/],
    [[], /must be a JSON object/],
  ])("names what is wrong with %j", async (request, error) => {
    expect(await ask(request)).toEqual({ error: expect.stringMatching(error) });
  });

  it("ignores a caller's own fields, and its own answer sent back", async () => {
    const names =
      "id source expect value name comment mode modes mover notes ts msg role roles _moves moves2";
    const own = {
      ...Object.fromEntries(names.split(" ").map((name) => [name, "x"])),
      seed: 1234,
      finished: true,
      preset: null,
      options: { seeds: 6, verbose: true },
      settings: {},
      stats: { seeds: 48, capture: true },
      expected: { seeds: 6 },
    };
    const answer = await ask({ ...own, moves: "CF", ms: 1 });
    expect(answer.position).toBe(AFTER_CF);
    expect((await ask({ ...answer, error: null })).position).toBe(AFTER_CF);
  });

  it.each(['{"id":X}', '{"moves":X}', '{"rules":{"seeds":X}}', '{"seeds":X}', "X"])(
    "refuses deep nesting in %s, and answers the next line",
    async (line) => {
      const nested = ["[".repeat(5000) + "]".repeat(5000), `${'{"a":'.repeat(5000)}1${"}".repeat(5000)}`];
      const all = await responsesTo(
        ...nested.map((deep) => `${line.replace("X", deep)}\n`),
        '{"moves":"CF"}',
      );
      const tooDeep = "The line is nested more than 1000 deep.";
      expect(all.map(({ error, position }) => error ?? position)).toEqual([tooDeep, tooDeep, AFTER_CF]);
    },
  );

  it("adds the best move and its value when given time, unless the game is over", async () => {
    expect(await ask({ ms: 1 })).toMatchObject({ best: "C", value: 8, exact: true });
    expect(await ask({ rules: { seeds: 7 }, ms: 1 })).toMatchObject({
      best: expect.any(String),
      exact: false,
    });
    expect(await ask({ position: "0,0,0,0,0,1/22/2,0,0,0,0,4/19 S", moves: "F", ms: 1 })).not.toHaveProperty(
      "best",
    );
  });

  it("answers the lines after a malformed or an overlong one", async () => {
    const all = await responsesTo(
      "{oops\n",
      "x".repeat(50_000),
      "x".repeat(50_000),
      '\n{"mov',
      'es":"CF"}\n',
    );
    expect(all.map((response) => response.error ?? response.position)).toEqual([
      expect.stringContaining("not JSON"),
      expect.stringContaining("longer than"),
      AFTER_CF,
    ]);
  });

  it("names the cause when a request is spread over lines", async () => {
    const [first] = await responsesTo(JSON.stringify({ moves: "CF" }, null, 2));
    expect(first.error).toContain("Put each request on one line");
  });

  it("answers each overlong line once, whether it is blank, last, or follows another", async () => {
    const long = "x".repeat(70_000);
    const all = await responsesTo(" ".repeat(70_000), "{}\n", long, `\r${long}`, "\n{}\n", long, long);
    expect(all.map(({ error = "ok" }) => /longer|ok/.exec(error)[0])).toEqual([
      "longer",
      "longer",
      "longer",
      "ok",
      "longer",
    ]);
  });

  it.each(["utf8", "utf16le"])("reads %s that arrives a byte at a time", async (encoding) => {
    const bytes = [...Buffer.from('\ufeff{"moves":"C→F"}\n', encoding)];
    expect(await responsesTo(...bytes.map((byte) => [byte]))).toMatchObject([{ position: AFTER_CF }]);
  });

  it.each(["utf8", "utf16le"])("reads a Windows file in %s", async (encoding) => {
    const all = await responsesTo(Buffer.from('\ufeff{"moves":"CF"}\r\n\r\n{"moves":"CF"}', encoding));
    expect(all.map((response) => response.position)).toEqual([AFTER_CF, AFTER_CF]);
  });
});
