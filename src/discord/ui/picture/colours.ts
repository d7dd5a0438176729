import { SEAT_COLOURS } from "../art/canvas.js";

type Rgb = readonly [number, number, number];

/** A replay is drawn on darker wood, so that nobody mistakes it for the present position. */
export const WOODS = {
  present: { light: "#ecc088", plain: "#d09a5b", grain: "#a96c35", edge: "#6d3f1c" },
  replay: { light: "#8a6a55", plain: "#57392b", grain: "#40291f", edge: "#1f120c" },
} as const;
export type Lighting = keyof typeof WOODS;

export const HOLLOW = { floor: "#6b3a1a", wall: "#241007" } as const;
export const GLASS = ["#12b981", "#ffab10", "#9d62f2", "#e4e6df", "#1cb8e6", "#ff6b9d"] as const;
export const INK = "#1d0e06";
export const WHITE = "#ffffff";
export const GOLD = "#ffe066";
export const CREAM = "#f6dfb8";
export const CAPTURE = "#c2269c";

function rgb(colour: string): Rgb {
  const value = Number.parseInt(colour.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function mix(from: string, to: string, share: number): string {
  const target = rgb(to);
  const channels = rgb(from).map((value, index) =>
    Math.round(value + ((target[index] ?? 0) - value) * share),
  );
  return `#${Buffer.from(channels).toString("hex")}`;
}

/** `count` colours that blend from one colour towards, but not including, another. */
function ramp(from: string, to: string, count: number): string[] {
  return Array.from({ length: count }, (_, step) => mix(from, to, step / count));
}

/**
 * Every colour and blend that the drawing uses. All frames share this palette, so a frame need hold only what changed.
 */
export const PALETTE: readonly Rgb[] = [
  INK,
  ...Object.values(WOODS).flatMap(({ light, plain, grain, edge }, index) => [
    ...ramp(light, plain, index === 0 ? 7 : 3),
    ...ramp(plain, grain, index === 0 ? 9 : 3),
    ...ramp(grain, edge, index === 0 ? 5 : 3),
    edge,
  ]),
  ...ramp(HOLLOW.floor, HOLLOW.wall, 9),
  ...ramp(WHITE, HOLLOW.wall, 7),
  ...ramp(CREAM, HOLLOW.floor, 7),
  ...[...GLASS, GOLD, CAPTURE, ...Object.values(SEAT_COLOURS)].flatMap((colour) => [
    ...ramp(colour, INK, 7),
    ...ramp(colour, WHITE, 5).slice(1),
  ]),
  ...Object.values(SEAT_COLOURS).flatMap((colour) => ramp(colour, WOODS.present.plain, 3).slice(1)),
].map(rgb);
