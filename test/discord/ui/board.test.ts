import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { tilesInUploadOrder } from "../../../src/discord/ui/art/tile-order.js";
import { ART_VERSION, allTiles, tileName } from "../../../src/discord/ui/art/tiles.js";
import { boardText, pitEmojis, storeLine } from "../../../src/discord/ui/board.js";
import { HOUSES, SEATS, STORE } from "../../../src/kalah/board.js";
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
const pitsOf = (game, render = drawn) => gridOf(boardText(render, game)).slice(1, 3);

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
      "cntlt cntrt lnft lnet lndt lnct lnbt lnat csblt csbrt",
      "sntl1 sntr3 h12 h11 h10 h9 h8 h0 hsbl4 hsbr3",
      "hntl6 hntr6 h1 h2 h3 h4 h5 h6 ssbl7a ssbr7a",
      "cntlb cntrb lsab lsbb lscb lsdb lseb lsfb csblb csbrb",
    ]);
  });

  it("is turned half round for North", () => {
    expect(gridOf(boardText(drawn, COUNTED, "north"))).toEqual([
      "cstlt cstrt lsft lset lsdt lsct lsbt lsat cnblt cnbrt",
      "sstl7a sstr7a h6 h5 h4 h3 h2 h1 hnbl6 hnbr6",
      "hstl4 hstr3 h0 h8 h9 h10 h11 h12 snbl1 snbr3",
      "cstlb cstrb lnab lnbb lncb lndb lneb lnfb cnblb cnbrb",
    ]);
  });

  it("is the same in small print when compact", () => {
    const compact = boardText({ ...drawn, style: "compact" }, CHAIN).split("\n");
    expect(compact).toEqual(
      boardText(drawn, CHAIN)
        .split("\n")
        .map((line) => `-# ${line}`),
    );
  });

  it("spells every count of a store in its digits", () => {
    const spelt = (tiles) =>
      tiles
        .match(/\d/g)
        .slice(tiles.endsWith("a") ? 1 : 0)
        .join("");
    for (const game of EXTREMES) {
      const [north, south] = pitsOf(game).map((row) => row.split(" "));
      expect([south.slice(-2), north.slice(0, 2)].map((tiles) => spelt(tiles.join(" ")))).toEqual(
        SEATS.map((seat) => String(game.position.pits[STORE[seat]])),
      );
    }
  });

  it("marks every sowing of a chain, its end in a house that it had emptied, and its capture", () => {
    expect(pitsOf(CHAIN)).toEqual([
      "sntl7a sntr7a h2 h0 h8 h0c h6 h5 hsbl6 hsbr6",
      "hntl4 hntr3 h2 h7 h0o h0l h1 h0o ssbl1 ssbr6",
    ]);
  });

  it("lights the store when the last seed fell in it", () => {
    expect(gridOf(boardText(drawn, gameOf({}, "start", "C")))[0]).toMatch(/ csbltl csbrtl$/);
    expect(pitsOf(gameOf({}, "start", "C"))).toEqual([
      "sntl0a sntr0a h4 h4 h4 h4 h4 h4 hsbl1l hsbr0l",
      "hntl0 hntr0 h4 h4 h0o h5 h5 h5 ssbl1a ssbr1a",
    ]);
  });

  it("marks only the latest turn", () => {
    expect(pitsOf(gameOf({}, "start", "CFa"))).toEqual([
      "sntl0a sntr0a h5l h5 h6 h6 h6 h0o hsbl1 hsbr1",
      "hntl0 hntr0 h4 h4 h0 h5 h5 h0 ssbl2a ssbr2a",
    ]);
  });

  it("marks nothing after a swap", () => {
    expect(pitsOf(gameOf({ opening: "pie" }, "start", "A*"))[1]).toBe(
      "hntl0 hntr0 h0 h5 h5 h5 h5 h4 ssbl0a ssbr0a",
    );
  });
});

describe("the upright board", () => {
  it("gives each house a marked bowl, which is full at ten seeds", () => {
    const bowls = (game, houses) => houses.map((house) => pitEmojis(drawn, game)(house));
    const named = (names) => names.map((name) => ({ id: ID, name: emojiName(name) }));
    expect(bowls(CHAIN, [1, 2, 3, 9])).toEqual(named(["b7", "b0o", "b0l", "b0c"]));
    expect(bowls(gameOf({}, "1,30,9,1,1,1/0/1,1,1,1,1,1/0 S", "A"), [1, 2])).toEqual(named(["b10l", "b9"]));
  });

  it("fills a store's tray from the left, seed for seed, with the count beside it", () => {
    expect(SEATS.flatMap((seat) => gridOf(storeLine(drawn, CHAIN, seat)))).toEqual([
      "tsl5 tsm5 tsm5 tsr1",
      "tnl5 tnm2 tnm0 tnr0",
    ]);
    expect(storeLine(drawn, CHAIN, "south")).toMatch(/> 16$/);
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
    expect(pitsOf(CHAIN, without("h0c"))).toEqual([
      "sntl7a sntr7a h2 h0 h8 h0 h6 h5 hsbl6 hsbr6",
      "hntl4 hntr3 h2 h7 h0 h0 h1 h0 ssbl1 ssbr6",
    ]);
  });

  it("is all in Unicode if a count is missing", () => {
    expect(boardText(without("sntr3"), COUNTED)).toBe(boardText(unicode, COUNTED));
    expect(storeLine(without("tnm3"), COUNTED, "south")).toBe("# 🟦 7");
    expect(pitEmojis(without("b10"), COUNTED)(0)).toEqual({ name: "🟤" });
  });

  it("has its emojis throughout a usual shared game after 150 uploads", () => {
    const first = tilesInUploadOrder().slice(0, 150).map(tileName);
    const early = { ...drawn, tiles: new Map(first.map((name) => [name, drawn.tiles.get(name)])) };
    const boards = [...playOut(DEFAULT_RULES, [2, 4, 1, 0, 3])].map((game) => boardText(early, game));
    expect(boards.length).toBeGreaterThan(10);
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
      // Ten emojis fit a phone, and a heading would part the lines.
      expect(boardText(drawn, game, seat).replace(/<:\w+:\d+>/g, "x")).toBe(
        Array(4).fill("xxxxxxxxxx").join("\n"),
      );
      expect(storeLine(drawn, game, seat).replace(/<:\w+:\d+>/g, "x")).toMatch(/^# xxxx \d+$/);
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
    expect(gridOf((await bot.game(bot.server())).content)).toHaveLength(4);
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
    expect(gridOf((await bot.play(table, await bot.game(table), "EbaA")).content).slice(1, 3)).toEqual([
      "sntl1a sntr1a h6 h6 h6 h6 h0c h0 hsbl2 hsbr1",
      "hntl1 hntr0 h0o h5 h5 h5 h0l h5 ssbl3a ssbr3a",
    ]);
  });

  it("are 500 at most, and all look different", () => {
    const images = [...bot.world.emojis.values()].flatMap(({ image }) => image?.toString("base64") ?? []);
    expect(new Set(images).size).toBe(NAMES.length);
    expect(NAMES.length).toBeLessThanOrEqual(500);
  });

  it("have a new version whenever the drawing changes", () => {
    const source = ["canvas", "draw-tile", "tile-materials", "tile-pits", "tile-rim", "tile-stores"].map(
      (name) => readFileSync(new URL(`../../../src/discord/ui/art/${name}.ts`, import.meta.url), "utf8"),
    );
    const digest = createHash("sha1").update(source.join().replace(/\s/g, "")).digest("hex").slice(0, 8);
    expect({ ART_VERSION, digest }, "Raise ART_VERSION, then put both here.").toEqual({
      ART_VERSION: 3,
      digest: "5ac52627",
    });
  });
});
