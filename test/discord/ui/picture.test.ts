import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { drawingOf, patches } from "../../../src/discord/ui/picture/easel.js";
import { gameFilm, turnFilm } from "../../../src/discord/ui/picture/film.js";
import { Gif } from "../../../src/discord/ui/picture/gif.js";
import { HEIGHT, Layout } from "../../../src/discord/ui/picture/layout.js";
import { Story } from "../../../src/discord/ui/picture/story.js";
import { HOUSES, STORE, seedsInAll } from "../../../src/kalah/board.js";
import { playAll } from "../../../src/kalah/game.js";
import { allRuleSets } from "../../../src/kalah/rules.js";
import { AVALANCHE } from "../../support/avalanche.js";
import { launchBrowser, withoutBrowser } from "../../support/browser.js";
import { choices, gameOf, playOut } from "../../support/games.js";
import { CAPTURE, LONG_CHAIN, OPENING, PLAY_OUT, SWAP, SWEEP } from "./pictured-games.js";

const counts = ({ pits }) => pits.map((seeds) => seeds.length);
const marksOf = (game) => new Story(game).present().marks;

describe("the frames", () => {
  it("hold every seed once, and begin and end with the present, under any rules", () => {
    const check = (rules, picks) => {
      const states = playOut(rules, picks);
      const films = states.slice(-6).map((game) => [game, turnFilm(game)]);
      for (const [game, film] of [...films, [states.at(-1), gameFilm(states.at(-1))]]) {
        const scenes = film.map(({ scene }) => scene);
        const everySeed = String(Array.from({ length: seedsInAll(game.position.pits) }, (_, seed) => seed));
        const seedsOf = ({ pits, hand, flights }) =>
          String(
            [...pits.flat(), ...(hand?.seeds ?? []), ...flights.map(({ seed }) => seed)].sort(
              (a, b) => a - b,
            ),
          );
        expect(new Set(scenes.map(seedsOf))).toEqual(new Set([everySeed]));
        for (const scene of [scenes[0], scenes.at(-1)])
          expect([counts(scene), scene.turn, scene.progress]).toEqual([
            game.position.pits,
            game.position.turn,
            null,
          ]);
        expect(scenes.slice(1, -1).filter(({ progress }) => progress === null)).toEqual([]);
      }
    };
    fc.assert(fc.property(fc.constantFrom(...allRuleSets()), choices, check), { seed: 1, numRuns: 25 });
  });

  it("sow a chain one seed at a time, from the position before it", () => {
    const scenes = turnFilm(OPENING)
      .slice(1, -1)
      .map(({ scene }) => counts(scene));
    expect(scenes[0]).toEqual(gameOf().position.pits);
    const rises = scenes
      .slice(1)
      .map((pits, index) => [...pits.keys()].filter((pit) => pits[pit] > scenes[index][pit]));
    expect(rises.filter((pits) => pits.length > 0)).toEqual([[3], [4], [5], [6], [6], [7], [8], [9], [10]]);
  });

  it("pick up each relay's house, and sow on from it", () => {
    const scenes = turnFilm(gameOf(AVALANCHE, "0,2,0,2,0,0/0/1,0,0,0,0,0/0 S", "B")).map(
      ({ scene }) => scene,
    );
    const lifted = scenes.filter(({ hand, flights }) => hand && flights.length === 0).map(({ hand }) => hand);
    expect(lifted.map(({ at, seeds }) => [at, seeds.length])).toEqual([
      [1, 2],
      [2, 1],
      [3, 3],
      [4, 2],
      [5, 1],
    ]);
    expect(scenes.at(-1).marks).toMatchObject({ began: [1, 3], ended: [6], gained: { south: 1 } });
  });

  it("leave a resting seed in its place, also from one turn to the next", () => {
    const before = new Story(OPENING).present();
    const scenes = [
      before,
      ...turnFilm(playAll(OPENING, "a"))
        .slice(1)
        .map(({ scene }) => scene),
    ];
    for (const scene of scenes) {
      for (const [pit, seeds] of before.pits.entries())
        if (pit !== 7) expect(scene.pits[pit].slice(0, seeds.length)).toEqual(seeds);
    }
  });

  it("still show each move of a long chain", () => {
    expect(LONG_CHAIN.history.length).toBeGreaterThan(10);
    const shown = turnFilm(LONG_CHAIN)
      .slice(1, -1)
      .map(({ scene }) => counts(scene));
    const moves = LONG_CHAIN.history.map(({ house }) => "ABCDEF"[house]);
    for (const played of moves.keys()) {
      const { position } = gameOf(PLAY_OUT, "6,5,4,3,2,1/0/9,9,9,9,9,9/9 S", moves.slice(0, played + 1));
      expect(shown).toContainEqual(position.pits);
    }
  });
});

describe("the marks", () => {
  it("cover the whole last turn, and no earlier one", () => {
    expect(marksOf(OPENING)).toMatchObject({ began: [2, 5], ended: [6, 10], gained: { south: 2, north: 0 } });
    expect(marksOf(playAll(OPENING, "a"))).toMatchObject({
      began: [7],
      ended: [12],
      gained: { south: 0, north: 0 },
    });
  });

  it("count the capturing seed in what the store gained", () => {
    expect(marksOf(CAPTURE)).toMatchObject({
      captured: [
        { pit: 2, seeds: 1 },
        { pit: 10, seeds: 4 },
      ],
      gained: { south: 5, north: 0 },
    });
  });

  it("show the leftovers only if they were swept", () => {
    expect(marksOf(SWEEP)).toMatchObject({
      swept: [
        { pit: 7, seeds: 3 },
        { pit: 9, seeds: 2 },
      ],
      gained: { south: 1, north: 5 },
    });
    const uncounted = gameOf({ ...PLAY_OUT, leftovers: "uncounted" }, "0,0,0,0,0,1/9/3,0,2,0,0,0/9 S", "F");
    expect(marksOf(uncounted)).toMatchObject({ swept: [], gained: { south: 1, north: 0 } });
  });

  it("show a swap as a turn of its own", () => {
    expect(marksOf(SWAP)).toMatchObject({ swap: 1, began: [] });
    expect(marksOf(playAll(SWAP, "a"))).toMatchObject({ swap: null, began: [7] });
  });
});

it.each(["south", "north"])(
  "puts %s at the bottom, from left to right, with the store at the right",
  (seat) => {
    const layout = new Layout(seat);
    const points = [...HOUSES[seat], STORE[seat]].map((pit) => layout.count(pit));
    expect(points.filter(({ y }) => y < HEIGHT / 2)).toEqual([]);
    expect(points).toEqual(points.toSorted((a, b) => a.x - b.x));
  },
);

it.skipIf(withoutBrowser)("plays once in a browser, each frame as if it had been drawn whole", async () => {
  const layout = new Layout("north");
  const encoded = (scenes) => {
    const [gif, drawings] = [new Gif(), scenes.map((scene) => drawingOf(scene, layout))];
    for (const [index, drawing] of drawings.entries())
      gif.add(patches(drawing, drawings[index - 1] ?? null), 100);
    return Buffer.from(gif.finish()).toString("base64");
  };
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    // ImageDecoder needs a secure context, which a file is.
    await page.goto(new URL("../../../package.json", import.meta.url).href);
    for (const game of [CAPTURE, SWEEP]) {
      const scenes = turnFilm(game).map(({ scene }) => scene);
      const result = await page.evaluate(
        async (gifs) => {
          const [film, ...stills] = gifs.map(
            (gif) =>
              new ImageDecoder({
                type: "image/gif",
                data: Uint8Array.from(atob(gif), (byte) => byte.charCodeAt(0)),
              }),
          );
          const pixels = async (decoder, frameIndex) => {
            const { image } = await decoder.decode({ frameIndex });
            const bytes = new Uint8Array(image.allocationSize());
            await image.copyTo(bytes);
            image.close();
            return bytes;
          };
          const errors = [];
          for (const [index, still] of stills.entries()) {
            const [shown, whole] = [await pixels(film, index), await pixels(still, 0)];
            errors.push(shown.reduce((most, byte, at) => Math.max(most, Math.abs(byte - whole[at])), 0));
          }
          const { frameCount, repetitionCount } = film.tracks.selectedTrack;
          return { frameCount, repetitionCount, errors };
        },
        [scenes, ...scenes.map((scene) => [scene])].map(encoded),
      );
      expect(result).toMatchObject({ frameCount: scenes.length, repetitionCount: 0 });
      // A clipped edge is smoothed a little differently.
      expect(Math.max(...result.errors)).toBeLessThan(80);
    }
  } finally {
    await browser.close();
  }
});
