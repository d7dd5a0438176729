import { eq, sql } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { players } from "../../db/schema.js";
import type { Club, Person } from "../club.js";
import { loadPlayer, upsertPlayer } from "../players/players.js";
import { PAGES, type Page, pagesOf, SYLLABUS } from "./lessons.js";

/** The pages that a person has solved, with the latest last. */
export type Progress = readonly Page[];

const TAUGHT = SYLLABUS.flatMap(pagesOf);

function keyOf({ lesson, index }: Page): string {
  return `${lesson}.${index + 1}`;
}

export async function progressOf({ db }: Club, playerId: string): Promise<Progress> {
  const keys = (await loadPlayer(db, playerId))?.pagesSolved ?? [];
  return keys.flatMap((key) => PAGES.find((page) => keyOf(page) === key) ?? []);
}

export async function markSolved({ db }: Club, person: Person, page: Page): Promise<void> {
  if (!TAUGHT.includes(page)) return;
  const key = sql`${keyOf(page)}::text`;
  await transact(db, async (tx) => {
    await upsertPlayer(tx, person, null);
    await tx
      .update(players)
      .set({ pagesSolved: sql`(${players.pagesSolved} - ${key}) || to_jsonb(${key})` })
      .where(eq(players.id, person.id));
  });
}

/** Where a lesson opens: at its first unsolved page, or at its start if it is done. */
export function openingPage(progress: Progress, lesson: string): Page | undefined {
  const pages = pagesOf(lesson);
  return pages.find((page) => !progress.includes(page)) ?? pages[0];
}

/**
 * The first unsolved page after the latest solved one, and then those that were skipped. Whoever has gone on to the
 * course is not sent back to the rules. Undefined when nothing is left.
 */
export function nextPage(progress: Progress): Page | undefined {
  const latest = TAUGHT.indexOf(progress.at(-1) as Page);
  const skipped = TAUGHT.filter(({ lesson }) => lesson !== "rules");
  return [...TAUGHT.slice(latest + 1), ...skipped].find((page) => !progress.includes(page));
}
