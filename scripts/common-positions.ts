// Writes assets/common-positions.bin: the positions that come up most often in games between programs.
import { writeFileSync } from "node:fs";
import { COMMON_FILE, ENTRY_BYTES, entryOf, GRADES } from "../src/club/study/common.js";
import { moversHouses } from "../src/club/study/nearby.js";
import { pick, seededRandom } from "../src/engine/random.js";
import { statesOf } from "../src/kalah/states.js";
import { progressBar } from "./progress.js";
import { COMPUTER, DEALT, PEOPLE, playedToEnd, typicalStart } from "./typical-games.js";

const GAMES = 300_000;
/** A position is listed if it comes up this many times. `npm run bench -- guard` shows what a change does. */
const LEAST_COUNT = 4;
/** A position of the next grade comes up this many times as often. */
const GRADE_RATIO = 2.5;

const random = seededRandom(1);
const seen: number[] = [];
const bar = progressBar("games", GAMES);
for (let played = 0; played < GAMES; played++) {
  const start = typicalStart((DEALT.rated + DEALT.practice) / 2, random);
  const [person, other] = [pick(PEOPLE, random), pick(COMPUTER, random)];
  const [south, north] = played % 2 === 0 ? [person, other] : [other, person];
  for (const state of statesOf(playedToEnd(start, south, north, random)))
    if (state.position.turn) seen.push(entryOf(moversHouses(state)));
  bar.increment();
}
bar.stop();

const sorted = Uint32Array.from(seen).sort();
const entries: number[] = [];
let count = 0;
for (const [index, entry] of sorted.entries()) {
  count++;
  if (sorted[index + 1] === entry) continue;
  if (count >= LEAST_COUNT)
    entries.push(
      entry + Math.min(Math.floor(Math.log2(count / LEAST_COUNT) / Math.log2(GRADE_RATIO)), GRADES - 1),
    );
  count = 0;
}
const file = Buffer.alloc(entries.length * ENTRY_BYTES);
for (const [index, entry] of entries.entries()) file.writeUInt32LE(entry, index * ENTRY_BYTES);
writeFileSync(COMMON_FILE, file);
console.log(`${entries.length} positions.`);
