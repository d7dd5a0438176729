import { spawnSync } from "node:child_process";
import { loadImage } from "@napi-rs/canvas";
import { afterEach, describe, expect, it } from "vitest";
import { REDRAW_GRACE } from "../../../src/club/messages/messages.js";
import { HEIGHT, WIDTH } from "../../../src/discord/ui/picture/layout.js";
import { LIMITS, Painter } from "../../../src/discord/ui/picture/painter.js";
import { LONGEST_TURN, MOST_RELAYS } from "../../support/avalanche.js";
import { gameOf } from "../../support/games.js";
import { CAPTURE, FULLEST, LONG_CHAIN, LONG_GAME, OPENING, PLAY_OUT, SWAP } from "./pictured-games.js";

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
    painter = new Painter({ ...PATIENT, board: { pictures: 1, ms: 0 }, warmUpMs: 0 });
    await expect(painter.board(OPENING, ANIMATED)).rejects.toThrow("too long");
  });

  it("waits for a cold worker only for a slow game, and only until it is warm", async () => {
    painter = new Painter({ ...PATIENT, board: { pictures: 12, ms: 0 }, warmUpMs: 100_000 });
    const [fast, slow] = [painter.board(gameOf(), STILL), painter.board(gameOf(), ANIMATED)];
    await expect(fast).rejects.toThrow("too long");
    await expect(slow).resolves.toMatchObject({ name: "board.png" });
    await expect(painter.board(OPENING, ANIMATED)).resolves.toMatchObject({ name: "board.gif" });
    await expect(painter.board(LONG_CHAIN, ANIMATED)).rejects.toThrow("too long");
  });

  it("waits again once an idle worker has ended", async () => {
    painter = new Painter({ ...PATIENT, board: { pictures: 12, ms: 0 }, warmUpMs: 100_000, idleMs: 50 });
    await painter.board(OPENING, ANIMATED);
    await expect.poll(() => painter.pool.threads.length).toBe(0);
    await expect(painter.board(CAPTURE, ANIMATED)).resolves.toMatchObject({ name: "board.gif" });
  });

  it("gives up before the publisher would post a new board in the reply's place", () => {
    expect(LIMITS.board.ms + LIMITS.warmUpMs).toBeLessThan(REDRAW_GRACE);
  });

  it("drops a worker that stays silent", async () => {
    painter = new Painter({ ...PATIENT, board: { pictures: 1, ms: 0 }, warmUpMs: 0, stuckMs: 0 });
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
