// The package has no types of its own.
declare module "gifenc" {
  type Palette = readonly (readonly number[])[];

  interface FrameOptions {
    palette?: Palette;
    delay: number;
    repeat: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export interface Encoder {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
    bytes(): Uint8Array;
  }

  const gifenc: {
    GIFEncoder(): Encoder;
    nearestColorIndex(palette: Palette, colour: readonly number[]): number;
  };
  export default gifenc;
}
