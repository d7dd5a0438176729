export const SEATS = ["south", "north"] as const;
export type Seat = (typeof SEATS)[number];

/** A house or a store, numbered in sowing order: 0-5 are A-F, 6 is G, 7-12 are a-f and 13 is g. */
export type Pit = number;
export const PIT_COUNT = 14;
export const HOUSES_PER_ROW = 6;

export interface Position {
  readonly pits: readonly number[];
  /** Null once the game is over. */
  readonly turn: Seat | null;
}

export const STORE: Readonly<Record<Seat, Pit>> = { south: 6, north: 13 };
export const HOUSES: Readonly<Record<Seat, readonly Pit[]>> = {
  south: [0, 1, 2, 3, 4, 5],
  north: [7, 8, 9, 10, 11, 12],
};

const LETTERS = "ABCDEFGabcdefg";
const HOUSE_LETTERS = [..."abcdef"];

export function letterOf(pit: Pit): string {
  return LETTERS.charAt(pit);
}

/** The seat's own house with this letter, in either case. */
export function houseOf(seat: Seat, letter: string): Pit | undefined {
  return HOUSES[seat][HOUSE_LETTERS.indexOf(letter.toLowerCase())];
}

export function otherSeat(seat: Seat): Seat {
  return seat === "south" ? "north" : "south";
}

export function isStore(pit: Pit): boolean {
  return pit === STORE.south || pit === STORE.north;
}

export function ownerOf(pit: Pit): Seat {
  return pit < PIT_COUNT / 2 ? "south" : "north";
}

export function facing(house: Pit): Pit {
  return 12 - house;
}

export function seedsIn(pits: readonly number[], pit: Pit): number {
  return pits[pit] ?? 0;
}

export function seedsInRow(pits: readonly number[], seat: Seat): number {
  return HOUSES[seat].reduce((sum, house) => sum + seedsIn(pits, house), 0);
}

export function seedsInAll(pits: readonly number[]): number {
  return pits.reduce((sum, seeds) => sum + seeds, 0);
}

export function evenStart(seeds: number): Position {
  const row = [...HOUSES.south.map(() => seeds), 0];
  return { pits: [...row, ...row], turn: "south" };
}
