// A server's post of the day's puzzle, and the writes that change what it shows.

import { and, eq, lt, max, ne, not, sql } from "drizzle-orm";
import { type Db, isAny, placeholders, prepared } from "../../db/database.js";
import { bars, type dailyAttempts, dailyDays, dailySolvers, messages } from "../../db/schema.js";
import type { Club, Person } from "../club.js";
import { forgetMessages, touched } from "../messages/messages.js";
import { setPreferences } from "../players/preferences.js";
import type { InServer } from "../servers/events.js";
import { addProgrammePost, loadProgramme, type Programme } from "../servers/programme.js";
import { subjectOf } from "../subjects.js";

/** The recap reads a whole week's solvers, and may be some days late. */
const KEPT_DAYS = 14;

export interface DailyPostOptions {
  readonly day: number;
  readonly locale: string;
}

function postId(serverId: string, day: number): string {
  return `${subjectOf("daily", serverId)}:${day}`;
}

/** Asks for the post of this day's puzzle. One in another channel is no longer kept current. Call it in a transaction. */
export async function postDaily(club: Club, programme: Programme, day: number): Promise<void> {
  const { id: serverId } = programme;
  const subject = subjectOf("daily", serverId);
  const isElsewhere = ne(messages.channelId, programme.channelId);
  await forgetMessages(club.db, sql`${eq(messages.id, postId(serverId, day))} and ${isElsewhere}`);
  await addProgrammePost(club, programme, {
    id: postId(serverId, day),
    subject,
    view: "daily",
    options: { day },
  });
  await deleteOld(club.db, { serverId, day: day - KEPT_DAYS });
}

const params = placeholders("serverId", "day", "playerId", "tries", "now");
const DAYS_HERE = eq(dailyDays.serverId, params.serverId);

/** Deletes a server's solvers before this day, and the days of streaks that had ended by then. */
const deleteOld = prepared("delete_old_daily", (db) => {
  const solvers = and(eq(dailySolvers.serverId, params.serverId), lt(dailySolvers.day, params.day));
  const lastBreak = db
    .select({ day: max(dailyDays.day) })
    .from(dailyDays)
    .where(and(DAYS_HERE, not(dailyDays.solved), lt(dailyDays.day, params.day)));
  return db
    .with(db.$with("solvers").as(db.delete(dailySolvers).where(solvers)))
    .delete(dailyDays)
    .where(and(DAYS_HERE, lt(dailyDays.day, lastBreak)));
});

const insertDay = prepared("add_daily_day", (db) =>
  db
    .insert(dailyDays)
    .values({ serverId: params.serverId, day: params.day, solved: false })
    .onConflictDoNothing(),
);

/** The post has reached the channel. Only from now on does this day end the server's streak if nobody solves. */
export async function notePosted(db: Db, serverId: string, day: number): Promise<void> {
  await insertDay(db, { serverId, day });
}

/** Adds nobody who is counted already or is barred. */
const insertSolver = prepared("add_daily_solver", (db) =>
  db
    .insert(dailySolvers)
    .select(
      sql`select ${params.serverId}::text, ${params.day}::int, ${params.playerId}::text, ${params.tries}::int, ${params.now}::timestamptz
        where not exists (select from ${bars} where ${bars.serverId} = ${params.serverId} and ${bars.userId} = ${params.playerId})`,
    )
    .onConflictDoNothing()
    .returning({ day: dailySolvers.day }),
);

/** An upsert locks its row even if it changes nothing, so only the day's first solvers get as far as that. */
const markSolved = prepared("solve_daily_day", (db) =>
  db
    .insert(dailyDays)
    .select(
      sql`select ${params.serverId}::text, ${params.day}::int, true where not exists
        (select from ${dailyDays} where ${DAYS_HERE} and ${dailyDays.day} = ${params.day} and ${dailyDays.solved})`,
    )
    .onConflictDoUpdate({ target: [dailyDays.serverId, dailyDays.day], set: { solved: true } }),
);

// A solver who finds a post stale already, or cannot get its advisory lock, writes nothing instead of waiting for the
// row. A stale post is drawn twice, and the second time counts those solvers.
const touchPosts = prepared("touch_daily_posts", (db) =>
  db
    .update(messages)
    .set(touched(sql`${params.now}::timestamptz`))
    .where(
      sql`${isAny(messages.id, "ids")} and ${messages.messageId} is not null
        and case when ${messages.stale} and ${messages.dueAt} is not null then false
        else pg_try_advisory_xact_lock(hashtextextended(${messages.id}, 0)) end`,
    ),
);

/** Counts a solved attempt once, if this server has the daily post. The caller's transaction has locked the player. */
export async function countSolver(
  { db, now }: Club,
  { serverId }: InServer,
  { playerId, day, state, misses }: typeof dailyAttempts.$inferSelect,
): Promise<void> {
  if (serverId === null || state !== "solved" || !(await loadProgramme(db, serverId))?.puzzle) return;
  const values = { serverId, day, playerId, tries: misses.length + 1, now: new Date(now()).toISOString() };
  if ((await insertSolver(db, values)).length === 0) return;
  await markSolved(db, values);
  // A late solver is among the results that the next day's post opens with.
  await touchPosts(db, { ...values, ids: [postId(serverId, day), postId(serverId, day + 1)] });
}

async function touchPostsOf(
  { db, now }: Club,
  solves: readonly (typeof dailySolvers.$inferSelect)[],
): Promise<void> {
  const ids = solves.flatMap(({ serverId, day }) => [postId(serverId, day), postId(serverId, day + 1)]);
  await touchPosts(db, { ids, now: new Date(now()).toISOString() });
}

/** Takes a person out of every server's results, and out of the posts that are still kept. */
export async function forgetSolver(club: Club, playerId: string): Promise<void> {
  await touchPostsOf(
    club,
    await club.db.delete(dailySolvers).where(eq(dailySolvers.playerId, playerId)).returning(),
  );
}

/** The posts that are still kept follow the choice. */
export async function setUnnamed(club: Club, person: Person, unnamed: boolean): Promise<void> {
  await setPreferences(club, person, { unnamed });
  await touchPostsOf(
    club,
    await club.db.select().from(dailySolvers).where(eq(dailySolvers.playerId, person.id)),
  );
}

export async function forgetDailyOfServer({ db }: Club, { serverId }: { serverId: string }): Promise<void> {
  for (const table of [dailySolvers, dailyDays]) await db.delete(table).where(eq(table.serverId, serverId));
  await forgetMessages(db, eq(messages.subject, subjectOf("daily", serverId)));
}
