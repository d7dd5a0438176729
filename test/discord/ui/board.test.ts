import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { tilesInUploadOrder } from "../../../src/discord/ui/art/tile-order.js";
import { ART_VERSION, allTiles, tileName } from "../../../src/discord/ui/art/tiles.js";
import { boardText, pitEmojis, storeLine } from "../../../src/discord/ui/board.js";
import { HOUSES, SEATS } from "../../../src/kalah/board.js";
import { allRuleSets, DEFAULT_RULES } from "../../../src/kalah/rules.js";
import { ApiError } from "../../../src/sandbox/api-error.js";
import { choices, gameOf, playOut } from "../../support/games.js";
import { useBot } from "../../support/harness.js";

const ID = "1234567890123456789";
const NAMES = allTiles().map(tileName);
const emojiName = (name) => `k${ART_VERSION}_${name}`;
const drawn = { tiles: new Map(NAMES.map((name) => [name, `<:${emojiName(name)}:${ID}>`])), style: "grid" };
const unicode = { tiles: null, style: "grid" };

const gridOf = (text) =>
  text
    .split("\n")
    .filter((line) => line.includes("<:"))
    .map((line) => [...line.matchAll(/<:k\d+_(\w+):\d+>/g)].map(([, name]) => name).join(" "));
const planksOf = (game) => gridOf(boardText(drawn, game)).toSpliced(1, 1);

const COUNTED = gameOf({}, "1,2,3,4,5,6/7/0,8,9,10,11,12/13 S");
/** F, D and F again end in the store. C then ends in the emptied D, and captures c. */
const CHAIN = gameOf({}, "2,7,1,3,0,1/9/5,6,3,8,0,2/7 S", "FDFC");
/** Each count up to 84 in a house and in both stores, and as the house where a turn ended. */
const EXTREMES = Array.from({ length: 84 }, (_, count) => [
  gameOf({ finish: "play-out" }, `1,${count},1,1,1,1/${count}/1,1,1,1,1,1/${count} S`, "A"),
  gameOf({ finish: "play-out" }, `1,1,1,1,1,1/${84 - count}/1,${84 - count},1,1,1,1/${84 - count} S`),
]).flat();

describe("the grid", () => {
  it("has South at the bottom, with its store at the right", () => {
    expect(gridOf(boardText(drawn, COUNTED))).toEqual([
      "ant h12 h11 h10 h9 h8 h0 int",
      "sn13 ls0 ls1 ls2 ls3 ls4 ls5 ss7",
      "isb h1 h2 h3 h4 h5 h6 asb",
    ]);
  });

  it("is turned half round for North", () => {
    expect(gridOf(boardText(drawn, COUNTED, "north"))).toEqual([
      "ast h6 h5 h4 h3 h2 h1 ist",
      "ss7 ln0 ln1 ln2 ln3 ln4 ln5 sn13",
      "inb h0 h8 h9 h10 h11 h12 anb",
    ]);
  });

  it("is the same without its headings when compact", () => {
    const compact = boardText({ ...drawn, style: "compact" }, CHAIN).split("\n");
    expect(compact.map((line) => `## ${line}`)).toEqual(boardText(drawn, CHAIN).split("\n"));
  });

  it("marks every sowing of a chain, its end in a house that it had emptied, and its capture", () => {
    expect(planksOf(CHAIN)).toEqual(["ant h2 h0 h8 h0c h6 h5 int", "isb h2 h7 h0o h0r h1 h0o asb"]);
  });

  it("lights the arrow when the last seed fell in the store", () => {
    expect(planksOf(gameOf({}, "start", "C"))).toEqual([
      "ant h4 h4 h4 h4 h4 h4 int",
      "isb h4 h4 h0o h5 h5 h5 asbl",
    ]);
  });

  it("marks only the latest turn", () => {
    expect(planksOf(gameOf({}, "start", "CFa"))).toEqual([
      "ant h5l h5 h6 h6 h6 h0o int",
      "isb h4 h4 h0 h5 h5 h0 asb",
    ]);
  });

  it("marks nothing after a swap", () => {
    expect(planksOf(gameOf({ opening: "pie" }, "start", "A*"))[1]).toBe("isb h0 h5 h5 h5 h5 h4 asb");
  });
});

describe("the upright board", () => {
  it("gives each house a marked bowl, which is full at twelve seeds", () => {
    const bowls = (game, houses) => houses.map((house) => pitEmojis(drawn, game)(house));
    const named = (names) => names.map((name) => ({ id: ID, name: emojiName(name) }));
    expect(bowls(CHAIN, [1, 2, 3, 9])).toEqual(named(["b7", "b0o", "b0r", "b0c"]));
    expect(bowls(gameOf({}, "1,30,11,1,1,1/0/1,1,1,1,1,1/0 S", "A"), [1, 2])).toEqual(named(["b12l", "b11"]));
  });

  it("fills a store's tray outward from its count, seed for seed", () => {
    expect(SEATS.flatMap((seat) => gridOf(storeLine(drawn, CHAIN, seat)))).toEqual([
      "tlo1 tli7 ss16 tri7 tro1",
      "tlo0 tli4 sn7 tri3 tro0",
    ]);
  });

  it("has Unicode pits and stores until the tiles are uploaded", () => {
    expect([0, 7].map((house) => pitEmojis(unicode, COUNTED)(house))).toEqual([
      { name: "🟤" },
      { name: "⚫" },
    ]);
    expect(SEATS.map((seat) => storeLine(unicode, COUNTED, seat))).toEqual(["# 🟦 7", "# 🟥 13"]);
  });
});

describe("a board with only some of the tiles", () => {
  const without = (name) => ({
    ...drawn,
    tiles: new Map([...drawn.tiles].filter(([each]) => each !== name)),
  });

  it("is drawn as usual if it needs none of the others", () => {
    expect(boardText(without("h13"), COUNTED)).toBe(boardText(drawn, COUNTED));
  });

  it("goes without all its marks if one is missing", () => {
    expect(gridOf(boardText(without("h0c"), CHAIN)).toSpliced(1, 1)).toEqual([
      "ant h2 h0 h8 h0 h6 h5 int",
      "isb h2 h7 h0 h0 h1 h0 asb",
    ]);
  });

  it("is all in Unicode if a count is missing", () => {
    expect(boardText(without("sn13"), COUNTED)).toBe(boardText(unicode, COUNTED));
    expect(storeLine(without("sn13"), COUNTED, "south")).toBe("# 🟦 7");
    expect(pitEmojis(without("b12"), COUNTED)(0)).toEqual({ name: "🟤" });
  });

  it("has its emojis throughout a usual game after a quarter of the uploads", () => {
    const first = tilesInUploadOrder()
      .slice(0, NAMES.length / 4)
      .map(tileName);
    const early = { ...drawn, tiles: new Map(first.map((name) => [name, drawn.tiles.get(name)])) };
    const boards = [...playOut(DEFAULT_RULES, [2, 4, 1, 0, 3])].flatMap((game) =>
      SEATS.map((seat) => boardText(early, game, seat)),
    );
    expect(boards.length).toBeGreaterThan(20);
    expect(boards.filter((board) => board.includes("🟫"))).toEqual([]);
  });
});

describe("the Unicode board", () => {
  const linesOf = (bottom) => boardText(unicode, COUNTED, bottom).replaceAll("\u00a0", " ").split("\n");

  it("tells the rows apart by their letters and colours", () => {
    expect(linesOf("south")).toEqual([
      "🟥 ` g  f  e  d  c  b  a   `",
      "🟥 `   12 11 10  9  8  0  <`",
      "🟫 `13                    7`",
      "🟦 ` >  1  2  3  4  5  6   `",
      "🟦 `    A  B  C  D  E  F  G`",
    ]);
  });

  it("is turned half round for North", () => {
    expect(linesOf("north")).toEqual([
      "🟦 ` G  F  E  D  C  B  A   `",
      "🟦 `    6  5  4  3  2  1  <`",
      "🟫 ` 7                   13`",
      "🟥 ` >  0  8  9 10 11 12   `",
      "🟥 `    a  b  c  d  e  f  g`",
    ]);
  });
});

describe("the size of a board", () => {
  function expectUsualSize(game) {
    for (const seat of SEATS) {
      // Eight emojis of 27.5 px are the most that fit in 235.
      expect(boardText(drawn, game, seat).replace(/<:\w+:\d+>/g, "x")).toBe(
        "## xxxxxxxx\n## xxxxxxxx\n## xxxxxxxx",
      );
      expect(storeLine(drawn, game, seat).replace(/<:\w+:\d+>/g, "x")).toBe("# xxxxx");
      expect(HOUSES[seat].filter((house) => !pitEmojis(drawn, game)(house).id)).toEqual([]);
      expect(boardText(unicode, game, seat)).toMatch(/^(.\u00a0`[^` ]{23}`(\n|$)){5}$/u);
    }
  }

  it("is the same at every count, with no tile missing", () => {
    for (const game of EXTREMES) expectUsualSize(game);
  });

  it("is the same throughout a game under any rules, with no tile missing", () => {
    fc.assert(
      fc.property(fc.constantFrom(...allRuleSets()), choices, (rules, picks) => {
        for (const game of playOut(rules, picks)) expectUsualSize(game);
      }),
      { seed: 1, numRuns: 25 },
    );
  });
});

describe("the uploaded tiles", () => {
  const bot = useBot();
  const uploads = () =>
    bot.requests.filter(
      ({ method, path, refused }) => method === "POST" && path.endsWith("/emojis") && !refused,
    );
  const held = () => [...bot.world.emojis.values()].map(({ name }) => name).sort();
  const hold = (names) => {
    for (const name of names) {
      const id = String(bot.world.emojis.size);
      bot.world.emojis.set(id, { id, name });
    }
  };

  it("serve the boards that they are enough for while further uploads are refused", async () => {
    let taken = 0;
    bot.standIn.injectFault = ({ method }) =>
      method === "POST" && ++taken > 50
        ? { refuse: new ApiError(403, 50013, "Missing Permissions") }
        : undefined;
    await bot.bot.provideTiles();
    bot.standIn.injectFault = () => undefined;
    expect([bot.world.emojis.size, taken]).toEqual([50, 51]);
    expect(gridOf((await bot.game(bot.server())).content)).toHaveLength(3);
    const late = await bot.server().one.type("/kalah analyse position:1,1,1,1,1,1/20/1,1,1,1,1,1/16 S");
    expect(late.content).toContain("🟫");
  });

  it("resume, wait out a 429, and displace only as much of the oldest art as they need to fit", async () => {
    const owners = Array.from({ length: 2000 - NAMES.length - 2 }, (_, index) => `owners_${index}`);
    hold([...owners, "k1_h4", "k0_h4", "k1_h5", "k0_h5"]);
    let posts = 0;
    bot.standIn.injectFault = ({ method }) =>
      method === "POST" && ++posts % 100 === 0
        ? { refuse: new ApiError(429, 0, "Slow down", 0.05) }
        : undefined;
    await bot.bot.provideTiles();
    expect(uploads()).toHaveLength(NAMES.length - 50);
    expect(held()).toEqual([...owners, "k1_h4", "k1_h5", ...NAMES.map(emojiName)].sort());
  });

  it("are used at the next start, with nothing uploaded or removed", async () => {
    const before = held();
    await bot.restart();
    await bot.bot.provideTiles();
    expect([uploads(), held()]).toEqual([[], before]);
    const table = bot.server();
    expect(gridOf((await bot.play(table, await bot.game(table), "EbaA")).content)).toEqual([
      "ant h6 h6 h6 h6 h0c h0 int",
      "sn1 ls0 ls1 ls2 ls3 ls4 ls5 ss3",
      "isb h0o h5 h5 h5 h0l h5 asb",
    ]);
  });

  it("are fewer than 500, and all look different", () => {
    const images = [...bot.world.emojis.values()].flatMap(({ image }) => image?.toString("base64") ?? []);
    expect(new Set(images).size).toBe(NAMES.length);
    expect(NAMES.length).toBeLessThan(500);
  });

  it("have a new version whenever the drawing changes", () => {
    const source = ["canvas", "draw-tile", "tile-frame", "tile-materials", "tile-pits"].map((name) =>
      readFileSync(new URL(`../../../src/discord/ui/art/${name}.ts`, import.meta.url), "utf8"),
    );
    const digest = createHash("sha1").update(source.join().replace(/\s/g, "")).digest("hex").slice(0, 8);
    expect({ ART_VERSION, digest }, "Raise ART_VERSION, then put both here.").toEqual({
      ART_VERSION: 2,
      digest: "b8145199",
    });
  });
});
