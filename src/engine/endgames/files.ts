import { closeSync, mkdirSync, openSync, readSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import type { Variant } from "../houses.js";

// A file holds one layer of a table, and then a checksum of its own name and that layer. So a file that is cut
// short, damaged or renamed is noticed, and built again.

/** The files' version. Raise it when a code's place or meaning changes, so that old files are not read. */
const FORMAT = 1;
/** A layer is saved only if this much of the disk stays free, since the database and its backups need it more. */
const SPARE_BYTES = 500 * 2 ** 20;

export function layerFile(folder: string, variant: Variant, seeds: number): string {
  return join(folder, `format${FORMAT}-variant${variant}-seeds${seeds}.bin`);
}

function checksum(file: string, layer: Uint8Array): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(crc32(layer, crc32(basename(file))));
  return bytes;
}

/** Reads straight into `layer`, to need no second copy. If it returns false, `layer` may hold anything. */
export function readLayer(file: string, layer: Uint8Array): boolean {
  const stored = Buffer.alloc(4);
  let handle: number | undefined;
  try {
    handle = openSync(file, "r");
    readSync(handle, layer);
    return readSync(handle, stored) === stored.length && stored.equals(checksum(file, layer));
  } catch {
    return false;
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

export function writeLayer(file: string, layer: Uint8Array): void {
  mkdirSync(dirname(file), { recursive: true });
  const { bavail, bsize } = statfsSync(dirname(file));
  if (bavail * bsize - layer.length < SPARE_BYTES)
    throw new Error("Less than 500 MB would be left on the disk.");
  try {
    writeFileSync(file, layer);
    writeFileSync(file, checksum(file, layer), { flag: "a" });
  } catch (error) {
    rmSync(file, { force: true });
    throw error;
  }
}
