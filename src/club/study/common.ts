// Games often meet by chance, on the natural lines of an opening and in tiny endgames. Such a meeting is no sign of
// cheating, and the more games are running, the rarer the positions in which it happens.
// scripts/common-positions.ts counts how often programs come to each position.

import { readFileSync } from "node:fs";
import type { Houses } from "../../engine/houses.js";
import { hashOf } from "./nearby.js";

export const COMMON_FILE = new URL("../../../assets/common-positions.bin", import.meta.url);

/**
 * The file is a sorted list of 32-bit entries. Each is a position's hash, whose last bits are replaced by its grade.
 * The higher the grade, the more often the position comes up.
 */
export const GRADES = 16;
export const ENTRY_BYTES = 4;

export function entryOf(houses: Houses): number {
  const hash = hashOf(houses);
  return hash - (hash % GRADES);
}

/** With this many games running, every position in the file is common. Each higher grade needs half as many. */
const FULL_CROWD = 500;
/** Fewer games than this are too seldom met by chance for any position to be common. */
export const LEAST_CROWD = 4;
/** A game is at a position far less often than near it, and a relay asks about just that one. So it stays guarded longer. */
const GRADES_MORE_AT = 3;

let loaded: Buffer | undefined;

function gradeOf(houses: Houses): number | null {
  loaded ??= readFileSync(COMMON_FILE);
  const wanted = entryOf(houses);
  for (let low = 0, high = loaded.length / ENTRY_BYTES; low < high; ) {
    const middle = (low + high) >> 1;
    const grade = loaded.readUInt32LE(middle * ENTRY_BYTES) - wanted;
    if (grade < 0) low = middle + 1;
    else if (grade >= GRADES) high = middle;
    else return grade;
  }
  return null;
}

/** Whether honest players would too often find one of `crowd` running games near this position, or at it. */
export function isCommon(houses: Houses, crowd: number, where: "near" | "at"): boolean {
  const grade = crowd < LEAST_CROWD ? null : gradeOf(houses);
  return (
    grade !== null &&
    Math.min(crowd, FULL_CROWD) * 2 ** (where === "at" ? grade - GRADES_MORE_AT : grade) >= FULL_CROWD
  );
}
