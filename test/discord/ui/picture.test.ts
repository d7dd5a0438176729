import { spawnSync } from "node:child_process";
import { loadImage } from "@napi-rs/canvas";
import fc from "fast-check";
import { afterEach, describe, expect, it } from "vitest";
import { drawingOf, patches } from "../../../src/discord/ui/picture/easel.js";
import { gameFilm, turnFilm } from "../../../src/discord/ui/picture/film.js";
import { Gif } from "../../../src/discord/ui/picture/gif.js";
import { HEIGHT, Layout, WIDTH } from "../../../src/discord/ui/picture/layout.js";
import { LIMITS, Painter } from "../../../src/discord/ui/picture/painter.js";
import { Story } from "../../../src/discord/ui/picture/story.js";
import { HOUSES, STORE, seedsInAll } from "../../../src/kalah/board.js";
import { legalMoves, playAll } from "../../../src/kalah/game.js";
import { allRuleSets } from "../../../src/kalah/rules.js";
import { AVALANCHE, LONGEST_TURN, MOST_RELAYS } from "../../support/avalanche.js";
import { launchBrowser, withoutBrowser } from "../../support/browser.js";
import { choices, gameOf, playOut } from "../../support/games.js";

const PLAY_OUT = { finish: "play-out" };
const OPENING = gameOf({}, "start", "CF");
const CAPTURE = gameOf(PLAY_OUT, "2,0,0,0,1,1/5/1,1,1,4,1,1/5 S", "A");
const SWEEP = gameOf(PLAY_OUT, "0,0,0,0,0,1/9/3,0,2,0,0,0/9 S", "F");
const SWAP = gameOf({ opening: "pie" }, "start", "B*");
const FULLEST = "18,18,18,18,18,18/20/18,18,18,18,18,18/19 S";

/** Plays on while `goOn` holds, always from the house nearest the store that gives another move, if any does. */
function greedy(start, goOn) {
  let game = start;
  while (game.position.turn && goOn(game)) {
    const options = legalMoves(game).map((move) => playAll(game, move));
    game = options.findLast(({ position }) => position.turn === game.position.turn) ?? options[0];
  }
  return game;
}

const LONG_CHAIN = greedy(
  gameOf(PLAY_OUT, "6,5,4,3,2,1/0/9,9,9,9,9,9/9 S"),
  (game) => game.position.turn === "south",
);
const LONG_GAME = greedy(gameOf({ ...PLAY_OUT, ending: "feeding" }, FULLEST), () => true);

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

describe("the painter", () => {
  const PATIENT = {
    ...LIMITS,
    board: { pictures: 12, ms: 100_000 },
    wholeGame: { ms: 100_000 },
  };
  const [STILL, ANIMATED] = [false, true].map((animated) => ({ bottom: "south", animated }));
  let painter: Painter;
  afterEach(() => painter?.close());

  it("keeps the worst turns under 300 KB, and every picture the same size", async () => {
    painter = new Painter(PATIENT);
    const worst = [
      LONG_CHAIN,
      LONGEST_TURN,
      MOST_RELAYS,
      gameOf({ seeds: 7 }, "start", "Ac"),
      gameOf(PLAY_OUT, "6,6,6,6,6,26/4/4,4,4,4,4,4/4 S", "F"),
      gameOf(PLAY_OUT, FULLEST, "F"),
      gameOf(PLAY_OUT, "244,1,1,1,1,1/0/1,1,1,1,1,1/0 S", "A"),
      gameOf(PLAY_OUT, "0,0,0,0,0,1/74/30,30,30,30,30,30/0 S", "F"),
    ];
    for (const game of worst) {
      for (const options of [STILL, ANIMATED]) {
        const { data } = await painter.board(game, options);
        expect(data.length).toBeLessThan(300_000);
        expect(await loadImage(data)).toMatchObject({ width: WIDTH, height: HEIGHT });
      }
    }
  });

  it("animates only when asked to and a move has been made", async () => {
    painter = new Painter(PATIENT);
    const pictures = await Promise.all([
      painter.board(OPENING, STILL),
      painter.board(gameOf(), ANIMATED),
      painter.board(OPENING, ANIMATED),
    ]);
    expect(pictures.map(({ name, data }) => [name, data.toString("latin1").match(/PNG|GIF/)[0]])).toEqual([
      ["board.png", "PNG"],
      ["board.png", "PNG"],
      ["board.gif", "GIF"],
    ]);
  });

  it("lets a board overtake a long game, which stays far below Discord's limit", async () => {
    painter = new Painter(PATIENT);
    await painter.board(OPENING, STILL);
    const whole = painter.wholeGame(LONG_GAME, { bottom: "south" });
    await expect.poll(() => painter.pool.idleThreads).toBe(0);
    expect((await Promise.race([whole, painter.board(OPENING, ANIMATED)])).name).toBe("board.gif");
    expect((await whole).data.length).toBeLessThan(5_000_000);
  });

  it("shares a picture only between equal requests", async () => {
    painter = new Painter(PATIENT);
    const first = await painter.board(OPENING, STILL);
    expect(await painter.board(gameOf({}, "start", "CF"), STILL)).toBe(first);
    const others = await Promise.all([
      painter.board(OPENING, { ...STILL, bottom: "north" }),
      painter.board(gameOf({ seeds: 4 }, "4,4,4,4,4,4/1/4,4,4,4,4,4/1 S", "CF"), STILL),
      painter.board(gameOf({}, "start", "CE"), STILL),
    ]);
    expect(others.filter(({ data }) => data.equals(first.data))).toEqual([]);
  });

  it("refuses a picture while its queue is full, and draws it afterwards", async () => {
    painter = new Painter({ ...PATIENT, board: { pictures: 1, ms: 100_000 } });
    const first = painter.board(OPENING, STILL);
    await expect(painter.board(CAPTURE, STILL)).rejects.toThrow("Too many");
    await first;
    await expect(painter.board(CAPTURE, STILL)).resolves.toMatchObject({ name: "board.png" });
  });

  it("gives up a picture that is late", async () => {
    painter = new Painter({ ...PATIENT, board: { pictures: 1, ms: 0 } });
    await expect(painter.board(OPENING, ANIMATED)).rejects.toThrow("too long");
  });

  it("drops a worker that stays silent", async () => {
    painter = new Painter({ ...PATIENT, board: { pictures: 1, ms: 0 }, stuckMs: 0 });
    await expect(painter.board(OPENING, ANIMATED)).rejects.toThrow();
    await expect.poll(() => painter.pool).toBeNull();
  });

  it("replaces a worker that dies, and does not remember the failure", async () => {
    painter = new Painter(PATIENT);
    await painter.board(OPENING, STILL);
    const lost = expect(painter.board(LONG_CHAIN, ANIMATED)).rejects.toThrow("exited");
    await painter.pool.threads[0].terminate();
    await lost;
    await expect(painter.board(LONG_CHAIN, ANIMATED)).resolves.toMatchObject({ name: "board.gif" });
  });

  it("has a worker only while there is work, and none once closed", async () => {
    painter = new Painter({ ...PATIENT, idleMs: 50 });
    expect(painter.pool).toBeNull();
    await Promise.all([painter.board(OPENING, STILL), painter.board(OPENING, ANIMATED)]);
    await expect.poll(() => painter.pool.threads.length).toBe(0);
    await painter.board(CAPTURE, STILL);
    await painter.close();
    await expect(painter.board(SWAP, STILL)).rejects.toThrow("closed");
  });

  it("does not keep the process alive", () => {
    const module = new URL("../../../dist/discord/ui/picture/painter.js", import.meta.url);
    const script = `import("${module}").then(({ Painter }) =>
      new Painter(${JSON.stringify(PATIENT)}).board(${JSON.stringify(OPENING)}, { bottom: "south" }),
    ).then(({ name }) => console.log(name))`;
    const { status, stdout } = spawnSync(process.execPath, ["-e", script], {
      encoding: "utf8",
      timeout: 60_000,
    });
    expect([status, stdout]).toEqual([0, "board.png\n"]);
  });
});
