// Writes assets/first-moves.json: what moving first is worth at levels 1 to 5, for each set of rules that needs an allowance.
import { writeFileSync } from "node:fs";
import { needsAllowance, SELF_PLAY_FILE, selfPlayKey } from "../src/club/ratings/self-play.js";
import { allRuleSets } from "../src/kalah/rules.js";
import { LEVELS, selfPlayPoints } from "./level-games.js";
import { progressBar } from "./progress.js";

const ruleSets = allRuleSets().filter((rules) => needsAllowance(rules) && rules.finish === "majority");
const bar = progressBar("rule sets", ruleSets.length);
const lines = ruleSets.map((rules) => {
  const points = LEVELS.map((level) => selfPlayPoints(rules, level));
  bar.increment();
  return `"${selfPlayKey(rules)}": ${JSON.stringify(points)}`;
});
bar.stop();
writeFileSync(SELF_PLAY_FILE, `{\n${lines.join(",\n")}\n}\n`);
