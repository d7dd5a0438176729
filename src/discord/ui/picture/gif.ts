import { createRequire } from "node:module";
import type { Encoder } from "gifenc";
import { type Box, union } from "./box.js";
import { PALETTE } from "./colours.js";
import type { Patch } from "./easel.js";
import { HEIGHT, WIDTH } from "./layout.js";

// The package's default export differs between Node and bundlers, and `require` gives the same in both.
const gifenc: typeof import("gifenc").default = createRequire(import.meta.url)("gifenc");

const CLEAR = 0;
const COLOURS = [[0, 0, 0], ...PALETTE];
const PLAY_ONCE = -1;
const KEEP_FRAME = 1;
/** A frame's position follows its control block of eight bytes and a separator. */
const POSITION_OFFSET = 9;
const ONE_PIXEL: Box = { x: 0, y: 0, width: 1, height: 1 };

/** Caches the index in `COLOURS` nearest to each colour, at six bits a channel. Zero means not yet looked up. */
const nearest = new Uint8Array(1 << 18);

function indexOf(red: number, green: number, blue: number): number {
  const key = ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2);
  nearest[key] ||= 1 + gifenc.nearestColorIndex(PALETTE, [(red & ~3) + 2, (green & ~3) + 2, (blue & ~3) + 2]);
  return nearest[key];
}

/** An animation that plays once. A frame spans only what changed, and is transparent where nothing did. */
export class Gif {
  private readonly encoder: Encoder = gifenc.GIFEncoder();
  private readonly shown = new Uint8Array(WIDTH * HEIGHT);
  private readonly frame = new Uint8Array(WIDTH * HEIGHT);

  /** The first frame's patches must cover the whole picture. */
  add(patches: readonly Patch[], ms: number): void {
    const span = patches.reduce((sum, { box }) => union(sum, box), patches[0]?.box ?? ONE_PIXEL);
    const pixels = this.frame.subarray(0, span.width * span.height).fill(CLEAR);
    for (const patch of patches) this.apply(patch, span);
    const start = this.encoder.bytesView().length;
    this.encoder.writeFrame(pixels, span.width, span.height, {
      palette: start === 0 ? COLOURS : undefined,
      delay: ms,
      repeat: PLAY_ONCE,
      transparent: true,
      transparentIndex: CLEAR,
      dispose: KEEP_FRAME,
    });
    if (start === 0) return;
    // The library puts every frame at the top left, and has no option to move it.
    const header = new DataView(this.encoder.bytesView().buffer, start + POSITION_OFFSET);
    header.setUint16(0, span.x, true);
    header.setUint16(2, span.y, true);
  }

  finish(): Uint8Array {
    this.encoder.finish();
    return this.encoder.bytes();
  }

  private apply({ box, rgba }: Patch, span: Box): void {
    const { shown, frame } = this;
    for (let y = box.y, from = 0; y < box.y + box.height; y++) {
      const [shownRow, frameRow] = [y * WIDTH, (y - span.y) * span.width - span.x];
      for (let x = box.x; x < box.x + box.width; x++, from += 4) {
        if ((rgba[from + 3] as number) < 128) continue;
        const index = indexOf(rgba[from] as number, rgba[from + 1] as number, rgba[from + 2] as number);
        if (index === shown[shownRow + x]) continue;
        shown[shownRow + x] = index;
        frame[frameRow + x] = index;
      }
    }
  }
}
