// Learns the evaluation tables in assets/evaluation by self-play. The same code always gives the same files.
// With a value of `capture` as its argument, it learns only the variants that have it.
import { WEIGHT_COUNT } from "../src/engine/evaluation.js";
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

function train(rules: Rules): void {
  const variant = variantOf(rules);
  const isDefault = variant === variantOf(DEFAULT_RULES);
  const weights = isDefault ? new Int16Array(WEIGHT_COUNT) : readWeights(DEFAULT_RULES);
  const player = new SelfPlay(variant, weights, seededRandom(variant + 1));
  for (const lesson of isDefault ? FROM_SCRATCH : FROM_DEFAULT_WEIGHTS) {
    const bar = progressBar(`${rules.capture} ${rules.ending} ${rules.leftovers}`, lesson.games);
    player.learn(lesson, (games) => bar.increment(games));
    bar.stop();
    writeWeights(rules, weights);
  }
}

const variants = new Map(allRuleSets().map((rules) => [variantOf(rules), rules]));
const [onlyCapture] = process.argv.slice(2);
for (const rules of variants.values()) if (!onlyCapture || rules.capture === onlyCapture) train(rules);
