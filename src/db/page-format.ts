// Reads the pages of Postgres's tables and B-tree indexes, as its manual lays them out in "Database Page Layout". The
// embedded database's version is pinned, and WebAssembly is little-endian everywhere, so there is one layout to know.

export const PAGE_BYTES = 8192;
/** The most rows that a table's page can hold. They are numbered from 1. */
export const MAX_ROWS = 291;

/** Where a row is: its page, and its number on that page. */
export type Place = readonly [page: number, row: number];

const HEADER_BYTES = 24;
const [UNUSED, STORED] = [0, 1];
/** Marks a later version of a row, which an index reaches only through the first. */
const HEAP_ONLY = 0x8000;
/** Marks an index entry that lists several rows with one key. It is set both in the entry's size and in its row. */
const POSTING_LIST = 0x2000;
const BLANK = Buffer.alloc(PAGE_BYTES);

/** The checksum's 32 lanes start from these values. */
const LANE_SEEDS = Int32Array.from([
  0x5b1f36e9, 0xb8525960, 0x02ab50aa, 0x1de66d2a, 0x79ff467a, 0x9bb9f8a3, 0x217e7cd2, 0x83e13d2c, 0xf8d4474f,
  0xe39eb970, 0x42c6ae16, 0x993216fa, 0x7b093b5d, 0x98daff3c, 0xf718902a, 0x0b1c9cdb, 0xe58f764b, 0x187636bc,
  0x5d7b3bb1, 0xe73de7de, 0x92bec979, 0xcca6c0b2, 0x304a0979, 0x85aa43d4, 0x783125bb, 0x6ca8eaa2, 0xe407eac6,
  0x4b5cfc3e, 0x9fbf8c76, 0x15ca20be, 0xf2ca9fd3, 0x959bd756,
]);
const FNV_PRIME = 16_777_619;

/** Postgres takes a page of zeros for one that it has yet to use. */
export function isBlank(page: Buffer): boolean {
  return page.equals(BLANK);
}

export function hasRightChecksum(page: Buffer, number: number): boolean {
  const words = new Int32Array(page.buffer, page.byteOffset, PAGE_BYTES / 4);
  const lanes = LANE_SEEDS.slice();
  // Two rounds of zeros follow the page. The stored checksum, which is half of the third word, counts as zero too.
  for (let at = 0; at < words.length + 64; at++) {
    const word = at < words.length ? (words[at] as number) : 0;
    const mixed = (lanes[at & 31] as number) ^ (at === 2 ? word & ~0xffff : word);
    lanes[at & 31] = Math.imul(mixed, FNV_PRIME) ^ (mixed >>> 17);
  }
  const sum = lanes.reduce((all, lane) => all ^ lane, number) >>> 0;
  return (sum % 65_535) + 1 === page.readUInt16LE(8);
}

function itemCount(page: Buffer): number {
  return (page.readUInt16LE(12) - HEADER_BYTES) / 4;
}

function pointer(page: Buffer, item: number): number {
  return page.readUInt32LE(HEADER_BYTES + 4 * (item - 1));
}

const startOf = (pointer: number): number => pointer & 0x7fff;
const stateOf = (pointer: number): number => (pointer >>> 15) & 3;

function placeAt(page: Buffer, at: number): Place {
  return [page.readUInt16LE(at) * 0x10000 + page.readUInt16LE(at + 2), page.readUInt16LE(at + 4)];
}

/** The rows of a table's page that an index may point to. Deleted rows count until a vacuum has cleared the indexes. */
export function indexableRows(page: Buffer): number[] {
  const rows: number[] = [];
  for (let row = itemCount(page); row >= 1; row--) {
    const item = pointer(page, row);
    const isLater = stateOf(item) === STORED && page.readUInt16LE(startOf(item) + 18) & HEAP_ONLY;
    if (stateOf(item) !== UNUSED && !isLater) rows.push(row);
  }
  return rows;
}

/** From an index's first page: where its tree begins, or 0 if it has never had an entry, and how high it is. */
export function rootOf(page: Buffer): { number: number; level: number } {
  return { number: page.readUInt32LE(HEADER_BYTES + 8), level: page.readUInt32LE(HEADER_BYTES + 12) };
}

/** Reads a page of an index's tree. At level 0 its places are the table's rows, and above that the index's pages. */
export function treeNode(page: Buffer): { level: number; places: Place[] } {
  const trailer = page.readUInt16LE(16);
  const level = page.readUInt32LE(trailer + 8);
  const places: Place[] = [];
  // On all but a level's last page, the first item only holds the page's upper bound.
  for (let item = page.readUInt32LE(trailer + 4) === 0 ? 1 : 2; item <= itemCount(page); item++) {
    const start = startOf(pointer(page, item));
    const place = placeAt(page, start);
    if (level === 0 && page.readUInt16LE(start + 6) & place[1] & POSTING_LIST) {
      const [offset, count] = [place[0], place[1] & 0xfff];
      for (let index = 0; index < count; index++) places.push(placeAt(page, start + offset + 6 * index));
    } else places.push(place);
  }
  return { level, places };
}
