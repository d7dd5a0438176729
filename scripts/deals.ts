// Writes assets/deals.json: the rows that the presets `shuffled` and `avalanche` deal to both sides.
// With `--prove N`, a shuffled row is kept only if its value is proven within N million nodes.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { DEAL_FILE } from "../src/club/games/deals.js";
import { RULE_OPTIONS } from "../src/kalah/rules.js";
import { avalancheRows } from "./deals/avalanche.js";
import { shuffledDeals } from "./deals/shuffled.js";

const { values } = parseArgs({ options: { prove: { type: "string", default: "0" } } });
const proofNodes = Number(values.prove) * 1e6;
if (!(proofNodes >= 0)) throw new Error("--prove takes the millions of nodes that one proof may use.");

const avalanche = RULE_OPTIONS.seeds.map((seeds) => `"${seeds}": ${JSON.stringify(avalancheRows(seeds))}`);
const shuffled = shuffledDeals(proofNodes).map((deal) => JSON.stringify(deal));
writeFileSync(
  DEAL_FILE,
  `{\n"shuffled": [\n${shuffled.join(",\n")}\n],\n"avalanche": {\n${avalanche.join(",\n")}\n}\n}\n`,
);
