// Types for the libraries that ship none.

declare module "fs-native-extensions" {
  export function tryLock(fd: number): boolean;
}

declare module "edmonds-blossom-fixed" {
  /** Each vertex's partner, or -1. */
  export default function blossom(edges: [number, number, number][], maxCardinality?: boolean): number[];
}

declare module "pg/lib/utils.js" {
  const utils: { prepareValue(value: unknown): string | Buffer | null };
  export default utils;
}
