// Writes assets/deals.json: the rows that the presets `shuffled` and `avalanche` deal to both sides.
import { writeFileSync } from "node:fs";
import { DEAL_FILE } from "../src/club/games/deals.js";
import { RULE_OPTIONS } from "../src/kalah/rules.js";
import { avalancheRows } from "./deals/avalanche.js";
import { shuffledDeals } from "./deals/shuffled.js";

const avalanche = RULE_OPTIONS.seeds.map((seeds) => `"${seeds}": ${JSON.stringify(avalancheRows(seeds))}`);
const shuffled = (await shuffledDeals()).map((deal) => JSON.stringify(deal));
writeFileSync(
  DEAL_FILE,
  `{\n"shuffled": [\n${shuffled.join(",\n")}\n],\n"avalanche": {\n${avalanche.join(",\n")}\n}\n}\n`,
);
