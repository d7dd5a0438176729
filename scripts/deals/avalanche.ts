import type { Row } from "../../src/club/games/deals.js";
import { winnerOf } from "../../src/kalah/ending.js";
import { type Game, legalMoves, playAll, replay } from "../../src/kalah/game.js";
import { DEFAULT_RULES, RULE_OPTIONS, type Rules } from "../../src/kalah/rules.js";
import { dealtStart } from "../../src/kalah/setup.js";
import { unevenRows } from "./rows.js";

const WANTED = 120;

/** Whether South can win before North has moved. */
export function firstTurnWins(game: Game): boolean {
  if (game.position.turn !== "south") return winnerOf(game.position) === "south";
  return legalMoves(game).some((move) => firstTurnWins(playAll(game, move)));
}

/** Rows from which no first turn wins, whoever gets the leftovers. */
export function avalancheRows(seeds: Rules["seeds"]): Row[] {
  const kept: Row[] = [];
  let tried = 0;
  for (const row of unevenRows(seeds)) {
    if (kept.length === WANTED) break;
    tried += 1;
    const isWon = RULE_OPTIONS.leftovers.some((leftovers) => {
      const rules: Rules = { ...DEFAULT_RULES, capture: "avalanche", leftovers };
      return firstTurnWins(replay({ rules, startPosition: dealtStart(row) }));
    });
    if (!isWon) kept.push(row);
  }
  console.log(`Avalanche with ${seeds} seeds: the first turn cannot win ${kept.length} of ${tried} rows.`);
  return kept;
}
