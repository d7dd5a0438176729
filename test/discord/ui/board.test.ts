import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ART_VERSION, allTiles, tileName } from "../../../src/discord/ui/art/tiles.js";
import { boardText } from "../../../src/discord/ui/board.js";
import { ApiError } from "../../../src/sandbox/api-error.js";
import { gameOf } from "../../support/games.js";
import { useBot } from "../../support/harness.js";

const bot = useBot();
const uploads = () =>
  bot.requests.filter(
    ({ method, path, refused }) => method === "POST" && path.endsWith("/emojis") && !refused,
  );
const gridOf = (text) =>
  text
    .split("\n")
    .filter((line) => line.startsWith("<:"))
    .map((line) => [...line.matchAll(/<:k\d+_(\w+):\d+>/g)].map(([, name]) => name).join(" "));

describe("the Unicode board", () => {
  it("is laid out as in the rules", () => {
    const text = boardText({ tiles: null }, gameOf({}, "1,2,3,4,5,6/7/0,8,9,10,1,2/3 S"));
    expect(text.replace(/\ufe0f\u20e3/g, "").split("\n")).toEqual([
      "🟫 🇫 🇪 🇩 🇨 🇧 🇦 🟫",
      "🟥 2 1 🔟 9 8 0 🟦",
      "3 🟫 🟫 🟫 🟫 🟫 🟫 7",
      "🟥 1 2 3 4 5 6 🟦",
      "🟫 🇦 🇧 🇨 🇩 🇪 🇫 🟫",
    ]);
  });

  it("keeps every column one kind of cell, and so aligned, for every count", () => {
    for (let count = 0; count <= 84; count++) {
      const rows = boardText(
        { tiles: null },
        gameOf({}, `1,${count},1,1,1,1/${count}/1,1,1,1,1,1/${84 - count} S`),
      )
        .split("\n")
        .map((row) => row.split(" "));
      for (const column of rows[0].keys()) {
        expect(
          new Set(rows.map((cells) => (cells[column].startsWith("`") ? cells[column].length : "emoji"))).size,
        ).toBe(1);
      }
      if (count > 10) expect([rows[3][2], rows[2][7]]).toEqual([`\`${count}\``, `\`${count}\``]);
    }
  });
});

describe("the drawn board", () => {
  it("falls back to Unicode while uploads are refused", async () => {
    let taken = 0;
    bot.standIn.injectFault = ({ method }) =>
      method === "POST" && ++taken > 20
        ? { refuse: new ApiError(403, 50013, "Missing Permissions") }
        : undefined;
    await bot.bot.provideTiles();
    bot.standIn.injectFault = () => undefined;
    expect([bot.world.emojis.size, taken]).toEqual([20, 21]);
    expect((await bot.game(bot.server())).content).toContain("🟫");
  });

  it("resumes the upload, waits out a 429, and removes only its own older art", async () => {
    for (const name of ["k0_h4", "owners_logo"])
      bot.world.emojis.set(`${name.length}`, { id: `${name.length}`, name });
    let posts = 0;
    bot.standIn.injectFault = ({ method }) =>
      method === "POST" && ++posts % 100 === 0
        ? { refuse: new ApiError(429, 0, "Slow down", 0.05) }
        : undefined;
    await bot.bot.provideTiles();
    expect(uploads()).toHaveLength(allTiles().length - 20);
    expect([...bot.world.emojis.values()].map(({ name }) => name).sort()).toEqual(
      ["owners_logo", ...allTiles().map((tile) => `k${ART_VERSION}_${tileName(tile)}`)].sort(),
    );
  });

  it("uploads nothing at the next start, and marks a move's origin, landing and capture", async () => {
    await bot.restart();
    await bot.bot.provideTiles();
    expect(uploads()).toEqual([]);
    const table = bot.server();
    expect(gridOf((await bot.play(table, await bot.game(table), "EbaA")).content)).toEqual([
      "l13 l12 l11 l10 l9 l8c l7 c",
      "tn1 h6 h6 h6 h6 h0 h0 ts1",
      "s1 p p p p p p s3",
      "bn1 h0 h5 h5 h5 h0 h5 bs1",
      "c l0o l1 l2 l3 l4l l5 l6",
    ]);
  });

  it("draws every count differently", () => {
    const counts = [...bot.world.emojis.values()].filter(({ name }) => /_[hs]\d+$/.test(name));
    expect(new Set(counts.map(({ image }) => image.toString("base64"))).size).toBe(2 * 85);
  });

  it("has a new version whenever the drawing changes", () => {
    const source = ["canvas", "draw-tile"].map((name) =>
      readFileSync(new URL(`../../../src/discord/ui/art/${name}.ts`, import.meta.url), "utf8"),
    );
    const digest = createHash("sha1").update(source.join().replace(/\s/g, "")).digest("hex").slice(0, 8);
    expect({ ART_VERSION, digest }, "Raise ART_VERSION, then put both here.").toEqual({
      ART_VERSION: 1,
      digest: "9654e1af",
    });
  });
});
