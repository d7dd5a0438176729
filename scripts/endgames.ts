import { DEFAULT_DATA_DIR, endgameFolder } from "../src/cli/runtime/config.js";
import { Endgames, MOST_SEEDS } from "../src/engine/endgames/endgames.js";
import { DEFAULT_RULES, type Rules } from "../src/kalah/rules.js";

/** Full tables, of one size on every machine so that results repeat. The first use takes a few minutes. */
export function fullEndgames(
  rules: readonly Rules[] = [DEFAULT_RULES],
  seeds: number = MOST_SEEDS,
): Promise<Endgames> {
  const folder = endgameFolder({ dataDir: DEFAULT_DATA_DIR });
  return new Endgames({ rules, seeds, folder, onTrouble: console.error }).complete();
}
