// Learns the evaluation tables in assets/evaluation by self-play. The same code always gives the same files.
// Given rule values as arguments, such as `avalanche uncounted`, it learns only the variants that have them all.
import { WEIGHT_COUNT, type Weights } from "../src/engine/evaluation.js";
import { variantOf } from "../src/engine/houses.js";
import { seededRandom } from "../src/engine/random.js";
import { readWeights, writeWeights } from "../src/engine/weights.js";
import { allRuleSets, DEFAULT_RULES, type Rules } from "../src/kalah/rules.js";
import { progressBar } from "./progress.js";
import { type Lesson, SelfPlay } from "./self-play.js";

const FROM_SCRATCH: Lesson[] = [
  { games: 3_000_000, moves: 1, rate: [0.005, 0.0005] },
  { games: 600_000, moves: 3, rate: [0.001, 0.0002] },
];
const FROM_DEFAULT_WEIGHTS: Lesson[] = [{ games: 800_000, moves: 1, rate: [0.003, 0.0003] }];
/** Avalanche learns from scratch, because weights that expect captures are no use to it. */
const AVALANCHE_FROM_SCRATCH: Lesson[] = [{ games: 1_500_000, moves: 1, rate: [0.003, 0.0002] }];
const FROM_AVALANCHE_WEIGHTS: Lesson[] = [{ games: 500_000, moves: 1, rate: [0.002, 0.0002] }];

function planFor(rules: Rules): [Weights, Lesson[]] {
  if (rules.capture === "avalanche") {
    return rules.leftovers === "owner"
      ? [new Int16Array(WEIGHT_COUNT), AVALANCHE_FROM_SCRATCH]
      : [readWeights({ ...rules, leftovers: "owner" }), FROM_AVALANCHE_WEIGHTS];
  }
  if (variantOf(rules) === variantOf(DEFAULT_RULES)) return [new Int16Array(WEIGHT_COUNT), FROM_SCRATCH];
  return [readWeights(DEFAULT_RULES), FROM_DEFAULT_WEIGHTS];
}

function train(rules: Rules): void {
  const variant = variantOf(rules);
  const [weights, lessons] = planFor(rules);
  const player = new SelfPlay(variant, weights, seededRandom(variant + 1));
  for (const lesson of lessons) {
    const bar = progressBar(`${rules.capture} ${rules.ending} ${rules.leftovers}`, lesson.games);
    player.learn(lesson, (games) => bar.increment(games));
    bar.stop();
    writeWeights(rules, weights);
  }
}

const variants = new Map(allRuleSets().map((rules) => [variantOf(rules), rules]));
const wanted = process.argv.slice(2);
for (const rules of variants.values())
  if (wanted.every((value) => Object.values(rules).map(String).includes(value))) train(rules);
