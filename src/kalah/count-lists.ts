import { HOUSES_PER_ROW, PIT_COUNT, seedsInAll } from "./board.js";
import { numbersIn } from "./typed-text.js";

// Other programs write a position as a plain list of counts, in many orders. Such a list must not pass for moves.

const HOUSE_COUNT = 2 * HOUSES_PER_ROW;

/** Whether the numbers could be one row of houses, with or without its store. */
function isRow(numbers: readonly number[]): boolean {
  return numbers.length === HOUSES_PER_ROW || numbers.length === HOUSES_PER_ROW + 1;
}

/** Whether the numbers could be both rows, with or without the stores and a number for the side to move. */
function isBoard(numbers: readonly number[]): boolean {
  return numbers.length >= HOUSE_COUNT && numbers.length <= PIT_COUNT + 1;
}

/** Whether a text of numbers is laid out as counts, even if it could be played as moves. */
export function isCountList(text: string, seeds: number): boolean {
  const numbers = numbersIn(text);
  if (/[[({<]/.test(text) && (isRow(numbers) || isBoard(numbers))) return true;
  if (isRow(numbers)) return new Set(numbers).size === 1;
  if (!isBoard(numbers)) return false;
  if (
    text
      .split(/[\n/|;]/)
      .map(numbersIn)
      .filter(isRow).length === 2
  )
    return true;
  if (seedsInAll(numbers) !== seeds) return false;
  // The right sum is not proof of a position: one list of moves in fifteen of this length has it by chance. So ask for
  // another sign too.
  const [south, north] = [numbers.slice(0, HOUSES_PER_ROW), numbers.slice(-HOUSES_PER_ROW)];
  const sameRows = [north, north.toReversed()].some((row) => String(row) === String(south));
  return sameRows || text.includes(",") || numbers.some((number) => number >= PIT_COUNT);
}

/** Whether counts are the likeliest meaning of a text that could not be played. */
export function resemblesCountList(text: string, seeds: number): boolean {
  const numbers = numbersIn(text);
  if (isRow(numbers)) return new Set(numbers.filter((number) => number > 0)).size === 1;
  return isBoard(numbers) && (numbers.includes(0) || seedsInAll(numbers) === seeds);
}
