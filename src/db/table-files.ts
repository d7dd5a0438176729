import { closeSync, existsSync, fstatSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import {
  hasRightChecksum,
  indexableRows,
  isBlank,
  MAX_ROWS,
  PAGE_BYTES,
  rootOf,
  treeNode,
} from "./page-format.js";

/** The paths of a table's file and of its indexes' files. */
export interface TableFiles {
  readonly rows: string;
  readonly indexes: readonly string[];
  /** Whether the file always has a page, as a sequence's does. */
  readonly isNeverEmpty: boolean;
}

/** Postgres goes on in another file after each gigabyte. */
const PAGES_IN_SEGMENT = 2 ** 30 / PAGE_BYTES;
/** The bot gets a turn after this many pages, which take a few milliseconds. */
const PAGES_IN_TURN = 64;

class Fault extends Error {}

class PageFile {
  private readonly segments: number[] = [];
  private readonly page = Buffer.alloc(PAGE_BYTES);
  private pagesRead = 0;

  static async use<T>(path: string, work: (file: PageFile) => Promise<T>): Promise<T> {
    const file = new PageFile();
    try {
      for (let next = path; existsSync(next); next = `${path}.${file.segments.length}`)
        file.segments.push(openSync(next, "r"));
      if (file.segments.length === 0) throw new Fault("a file is missing");
      return await work(file);
    } finally {
      for (const segment of file.segments) closeSync(segment);
    }
  }

  pageCount(): number {
    return this.segments.reduce((sum, segment) => sum + Math.floor(fstatSync(segment).size / PAGE_BYTES), 0);
  }

  /** The page, until the next read. Null if it is blank, or beyond the file's end. */
  async read(number: number): Promise<Buffer | null> {
    if (++this.pagesRead % PAGES_IN_TURN === 0) await setImmediate();
    const { page } = this;
    const segment = this.segments[Math.floor(number / PAGES_IN_SEGMENT)];
    const position = (number % PAGES_IN_SEGMENT) * PAGE_BYTES;
    if (segment === undefined || readSync(segment, page, 0, PAGE_BYTES, position) < PAGE_BYTES) return null;
    if (isBlank(page)) return null;
    if (!hasRightChecksum(page, number)) throw new Fault("a page is garbled");
    return page;
  }
}

/**
 * Says what is wrong with a table's files, or null if nothing is. Postgres takes a table that was cut short or zeroed
 * for one with fewer rows, and its own checker, amcheck, does too. But the indexes still point to the lost rows.
 */
export async function faultIn({ rows, indexes, isNeverEmpty }: TableFiles): Promise<string | null> {
  try {
    const present = await PageFile.use(rows, presentRows);
    if (isNeverEmpty && !present.includes(1)) return "rows are missing";
    for (const index of indexes) await PageFile.use(index, (file) => followIndex(file, present.slice()));
    return null;
  } catch (error) {
    if (error instanceof Fault) return error.message;
    throw error;
  }
}

const slotOf = (page: number, row: number): number => page * MAX_ROWS + row - 1;

/** Has a 1 in the slot of each row that an index may point to. */
async function presentRows(file: PageFile): Promise<Uint8Array> {
  const pages = file.pageCount();
  const present = new Uint8Array(pages * MAX_ROWS);
  for (let number = 0; number < pages; number++) {
    const page = await file.read(number);
    for (const row of page ? indexableRows(page) : []) present[slotOf(number, row)] = 1;
  }
  return present;
}

/** Walks an index's whole tree. Each entry uses up its row, because a new row may have taken a lost one's place. */
async function followIndex(file: PageFile, unclaimed: Uint8Array): Promise<void> {
  const incomplete = (): never => {
    throw new Fault("part of an index is missing");
  };
  const visit = async (number: number, expectedLevel: number): Promise<void> => {
    const { level, places } = treeNode((await file.read(number)) ?? incomplete());
    if (level !== expectedLevel) incomplete();
    for (const [page, row] of places) {
      if (level > 0) await visit(page, level - 1);
      else if (unclaimed[slotOf(page, row)]) unclaimed[slotOf(page, row)] = 0;
      else throw new Fault("rows are missing");
    }
  };
  const root = rootOf((await file.read(0)) ?? incomplete());
  if (root.number !== 0) await visit(root.number, root.level);
}
