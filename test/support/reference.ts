import { existsSync, readFileSync } from "node:fs";

const folder = new URL("../../../shared/data/", import.meta.url);

/** The reference data is optional, and lives outside the repository. */
export const hasReference = existsSync(folder);

export const readReference = (name) => readFileSync(new URL(name, folder), "utf8");

export const referenceLines = (name) =>
  readReference(name)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
