import { createRequire } from "node:module";
import type { Encoder } from "gifenc";
import { PALETTE } from "./colours.js";
import type { Patch } from "./easel.js";
import { HEIGHT, WIDTH } from "./layout.js";

// The package's default export differs between Node and bundlers, and `require` gives the same in both.
const gifenc: typeof import("gifenc").default = createRequire(import.meta.url)("gifenc");

const CLEAR = 0;
const COLOURS = [[0, 0, 0], ...PALETTE];
const PLAY_ONCE = -1;
const KEEP_FRAME = 1;

/** The index in `COLOURS` for each colour of six bits a channel, or 0 until it is first needed. */
const nearest = new Uint8Array(1 << 18);

function indexOf(red: number, green: number, blue: number): number {
  const key = ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2);
  nearest[key] ||= 1 + gifenc.nearestColorIndex(PALETTE, [(red & ~3) + 2, (green & ~3) + 2, (blue & ~3) + 2]);
  return nearest[key];
}

/** An animation that plays once. A frame is transparent wherever it equals the one before. */
export class Gif {
  private readonly encoder: Encoder = gifenc.GIFEncoder();
  private readonly shown = new Uint8Array(WIDTH * HEIGHT);
  private readonly frame = new Uint8Array(WIDTH * HEIGHT);
  private isFirst = true;

  add(patches: Iterable<Patch>, ms: number): void {
    this.frame.fill(CLEAR);
    for (const patch of patches) this.apply(patch);
    this.encoder.writeFrame(this.frame, WIDTH, HEIGHT, {
      palette: this.isFirst ? COLOURS : undefined,
      delay: ms,
      repeat: PLAY_ONCE,
      transparent: true,
      transparentIndex: CLEAR,
      dispose: KEEP_FRAME,
    });
    this.isFirst = false;
  }

  finish(): Uint8Array {
    this.encoder.finish();
    return this.encoder.bytes();
  }

  private apply({ box, rgba }: Patch): void {
    const { shown, frame } = this;
    for (let y = box.y, from = 0; y < box.y + box.height; y++) {
      for (let to = y * WIDTH + box.x, end = to + box.width; to < end; to++, from += 4) {
        if ((rgba[from + 3] as number) < 128) continue;
        const index = indexOf(rgba[from] as number, rgba[from + 1] as number, rgba[from + 2] as number);
        if (index === shown[to]) continue;
        shown[to] = index;
        frame[to] = index;
      }
    }
  }
}
