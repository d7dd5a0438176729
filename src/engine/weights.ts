import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, brotliDecompressSync } from "node:zlib";
import type { Rules } from "../kalah/rules.js";
import { WEIGHT_COUNT, type Weights } from "./evaluation.js";

// A file holds one signed byte per weight, compressed with Brotli. A byte counts steps of 13/256 of a seed.
const STEP = 13;

function fileOf({ capture, ending, leftovers }: Rules): URL {
  return new URL(`../../assets/evaluation/${capture}_${ending}_${leftovers}.br`, import.meta.url);
}

export function readWeights(rules: Rules): Weights {
  const bytes = brotliDecompressSync(readFileSync(fileOf(rules)));
  if (bytes.length !== WEIGHT_COUNT) throw new Error(`${fileOf(rules).pathname} is damaged.`);
  const weights = new Int16Array(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length));
  for (let index = 0; index < WEIGHT_COUNT; index++) weights[index] = (weights[index] as number) * STEP;
  return weights;
}

export function writeWeights(rules: Rules, weights: Weights): void {
  const bytes = Int8Array.from(weights, (weight) => Math.max(-127, Math.min(127, Math.round(weight / STEP))));
  writeFileSync(fileOf(rules), brotliCompressSync(bytes));
}
