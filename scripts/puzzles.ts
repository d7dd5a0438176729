// Tags assets/puzzles.jsonl with today's reasons, which takes seconds: npm run puzzles
// It can also add what the stock lacks, from seeded games and made-up boards: -- --games 4000 --boards 500000
// No puzzle is ever dropped or changed, because stored attempts and posted buttons name them.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { allPuzzles, PUZZLE_FILE, type Puzzle } from "../src/club/puzzles/collection.js";
import { themeByReason } from "../src/club/puzzles/lines.js";
import { seededRandom } from "../src/engine/random.js";
import type { Game } from "../src/kalah/game.js";
import { THEMES } from "../src/kalah/reasons/themes.js";
import { fullEndgames } from "./endgames.js";
import { progressBar } from "./progress.js";
import { ENDING_SEEDS, puzzleFrom } from "./puzzles/compose.js";
import { clearBoard, inPlay, positionsOfGame } from "./puzzles/positions.js";
import { Solver } from "./puzzles/solver.js";
import { isMiddleGame, levelOf, MIDDLE_SEEDS, shelfOf, WANTED } from "./puzzles/stock.js";

const SEED = 3141;

/** Two starters with the same row for South feel like one. */
function isAlike(a: Puzzle, b: Puzzle): boolean {
  const row = ({ position }: Puzzle): string => position.slice(0, position.indexOf("/"));
  return a.id === b.id || (a.set === "starter" && b.set === "starter" && row(a) === row(b));
}

async function mine(puzzles: Puzzle[], games: number, boards: number): Promise<void> {
  const solver = new Solver(await fullEndgames());
  const random = seededRandom(SEED);
  const lacking = new Map<string | null, number>(WANTED);
  const shelve = (puzzle: Puzzle): void =>
    void lacking.set(shelfOf(puzzle), (lacking.get(shelfOf(puzzle)) ?? 0) - 1);
  const fits = (game: Game): boolean =>
    inPlay(game) <= ENDING_SEEDS || (inPlay(game) >= MIDDLE_SEEDS.least && inPlay(game) <= MIDDLE_SEEDS.most);
  /** Says whether the position is now a puzzle. */
  const tryOut = (game: Game, wants: (puzzle: Puzzle) => boolean = () => true): boolean => {
    const puzzle = puzzleFrom(solver, game);
    if (!puzzle || !wants(puzzle)) return false;
    if (puzzles.some((other) => isAlike(other, puzzle))) return true;
    if ((lacking.get(shelfOf(puzzle)) ?? 0) <= 0) return false;
    shelve(puzzle);
    puzzles.push(puzzle);
    return true;
  };
  puzzles.forEach(shelve);
  const bar = progressBar("games", games);
  for (let played = 0; played < games; played++, bar.increment()) {
    // Take at most one puzzle from each game, so that no puzzle is the end of another.
    [...positionsOfGame(random)].filter(fits).some((game) => tryOut(game));
  }
  bar.stop();
  for (let made = 0; made < boards; made++) {
    const board = clearBoard(random);
    if (board) tryOut(board, ({ set, theme }) => set === "starter" || theme === "ending");
  }
}

function countsOf(some: readonly Puzzle[]): Record<string, number> {
  const count = (test: (puzzle: Puzzle) => unknown): number => some.filter(test).length;
  const [easy = 0, medium = 0, hard = 0] = ["easy", "medium", "hard"].map((level) =>
    count((puzzle) => levelOf(puzzle) === level),
  );
  const [starters, draws] = [count(({ set }) => set === "starter"), count(({ goal }) => goal)];
  return { all: some.length, easy, medium, hard, middle: count(isMiddleGame), starters, draws };
}

const { games, boards } = parseArgs({
  options: { games: { type: "string" }, boards: { type: "string" } },
}).values;
// A puzzle with no reason is about counting out the end of the game.
const puzzles = allPuzzles().map((puzzle) => ({ ...puzzle, theme: themeByReason(puzzle) ?? "ending" }));
if (games || boards) await mine(puzzles, Number(games ?? 0), Number(boards ?? 0));
puzzles.sort((a, b) => a.rating - b.rating);
writeFileSync(PUZZLE_FILE, puzzles.map((puzzle) => `${JSON.stringify(puzzle)}\n`).join(""));
console.table({
  ...Object.fromEntries(
    THEMES.map((name) => [name, countsOf(puzzles.filter(({ theme }) => theme === name))]),
  ),
  all: countsOf(puzzles),
});
