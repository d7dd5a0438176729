import type { DealRow } from "../../src/club/games/deals.js";
import type { Seat } from "../../src/kalah/board.js";
import { winnerOf } from "../../src/kalah/ending.js";
import { type Game, legalMoves, playAll, replay } from "../../src/kalah/game.js";
import { DEFAULT_RULES, RULE_OPTIONS, type Rules } from "../../src/kalah/rules.js";
import { dealtStart } from "../../src/kalah/setup.js";
import { unevenRows } from "./rows.js";

const WANTED = 120;
/** How many rows are tried, which is enough to cover every row with 3 or 4 seeds a house. */
const TRIED = 16_000;

/** Whether this seat can win before the other moves again. */
export function firstTurnWins(game: Game, seat: Seat = "south"): boolean {
  if (game.position.turn !== seat) return winnerOf(game.position) === seat;
  return legalMoves(game).some((move) => firstTurnWins(playAll(game, move), seat));
}

/** The chance that North can win in one turn, after South's moves at random. Counting stops at `enough`. */
export function replyWinChance(game: Game, enough = Number.POSITIVE_INFINITY): number {
  if (game.position.turn !== "south") return Number(firstTurnWins(game, "north"));
  const moves = legalMoves(game);
  const most = enough * moves.length;
  let sum = 0;
  for (const move of moves) {
    sum += replyWinChance(playAll(game, move), most - sum);
    if (sum >= most) return enough;
  }
  return sum / moves.length;
}

/** The rows to deal: none allows a win in the first turn, and of those, these let the reply win least often. */
export function avalancheRows(seeds: Rules["seeds"]): DealRow[] {
  const kept: { row: DealRow; chance: number }[] = [];
  for (const row of unevenRows(seeds).slice(0, TRIED)) {
    const startWith = (leftovers: Rules["leftovers"]): Game =>
      replay({
        rules: { ...DEFAULT_RULES, capture: "avalanche", leftovers },
        startPosition: dealtStart(row),
      });
    if (RULE_OPTIONS.leftovers.some((leftovers) => firstTurnWins(startWith(leftovers)))) continue;
    const worst = kept[WANTED - 1]?.chance ?? Number.POSITIVE_INFINITY;
    const chance = replyWinChance(startWith(DEFAULT_RULES.leftovers), worst);
    if (chance >= worst) continue;
    kept.push({ row, chance });
    kept.sort((a, b) => a.chance - b.chance).splice(WANTED);
  }
  const percent = (100 * kept.reduce((sum, { chance }) => sum + chance, 0)) / kept.length;
  console.log(
    `Avalanche with ${seeds} seeds: North can win after ${percent.toFixed(1)}% of random first turns.`,
  );
  return kept.map(({ row }) => row);
}
