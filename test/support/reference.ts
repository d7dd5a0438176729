import { existsSync, readFileSync } from "node:fs";

const folder = new URL("../../../shared/data/", import.meta.url);

/** Outside reference data is optional, and read where it lies. */
export const hasReference = existsSync(folder);

export const readReference = (name) => readFileSync(new URL(name, folder), "utf8");

export const referenceLines = (name) =>
  readReference(name)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
