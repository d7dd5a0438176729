import { and, eq, gt, inArray, isNotNull, isNull, sql } from "drizzle-orm";
import { rowsOf, textArray } from "../db/database.js";
import { recordsetOf } from "../db/recordset.js";
import { at } from "../db/schema/columns.js";
import { boards, challenges, games, tournaments } from "../db/schema.js";
import { markBoardsDue } from "./boards/boards.js";
import { type Club, MINUTE, type Place, SECOND } from "./club.js";

// A post is the Discord message that shows a game, a challenge or a tournament. Every change sets its
// `redrawAt` in the same write, and that is cleared only once Discord has accepted the new version. So a
// failed reply or a crash only delays the update.

const TABLES = { game: games, challenge: challenges, tournament: tournaments };
export type PostKind = keyof typeof TABLES;
export const POST_KINDS = Object.keys(TABLES) as PostKind[];

export type Post = Pick<
  typeof games.$inferSelect,
  | keyof NewPost
  | ("id" | "messageId" | "token" | "tokenExpiresAt" | "version" | "redrawAt" | "redrawFailures")
> & { readonly canEdit?: boolean };
export type NewPost = Omit<Place, "parentId" | "hasSendPermission" | "canEdit" | "threads"> & {
  messageId?: string | null;
  token?: string | null;
  tokenExpiresAt?: number | null;
};

/** How long the reply to a click has to show a change, before the redraw job does it instead. */
export const REDRAW_GRACE = 5 * SECOND;
const MAX_FAILURES = 10;
const MAX_BACK_OFF = 5 * MINUTE;

export function postAt({ serverId, shardKey, channelId, locale, canPost }: NewPost | Place): NewPost {
  return { serverId, shardKey, channelId, locale, canPost };
}

/** The three tables share their post columns. */
function tableOf(kind: PostKind): typeof games {
  return TABLES[kind] as typeof games;
}

export async function updatePost(
  { db }: Club,
  kind: PostKind,
  id: string,
  change: Partial<Pick<Post, "canPost" | "redrawAt" | "redrawFailures">>,
): Promise<void> {
  const table = tableOf(kind);
  await db.update(table).set(change).where(eq(table.id, id));
}

/** Records a post's new message. If a challenge was accepted before it had one, its game gets it too. */
export async function moveMessage(
  { db }: Club,
  kind: PostKind,
  id: string,
  to: Pick<Post, "channelId" | "messageId" | "token" | "tokenExpiresAt"> & { canPost?: boolean },
): Promise<void> {
  const table = tableOf(kind);
  const [moved] = await db
    .update(table)
    .set(to)
    .where(eq(table.id, id))
    .returning({ version: table.version });
  if (kind !== "challenge" || !moved?.version) return;
  await db
    .update(games)
    .set(to)
    .where(and(eq(games.id, id), eq(games.channelId, to.channelId), isNull(games.messageId)));
}

export async function recordThread({ db }: Club, id: string, channelId: string | null): Promise<void> {
  const moved = channelId ? { channelId, messageId: null, token: null, tokenExpiresAt: null } : {};
  await db
    .update(games)
    .set({ needsThread: false, ...moved })
    .where(eq(games.id, id));
}

/** The bot has left these servers, so the boards of the games that it aborted there can be edited only by token. */
export async function retireBoardsIn({ db, now }: Club, serverIds: string[]): Promise<void> {
  const stopped = and(
    inArray(games.serverId, serverIds),
    eq(games.endReason, "aborted"),
    gt(games.tokenExpiresAt, now()),
  );
  await db.update(games).set({ retireAt: now() }).where(stopped);
}

export interface ShownVersion {
  readonly id: string;
  readonly version: number;
  readonly messageId: string | null;
  /** False if the redraw was given up, so that nobody has seen this version. */
  readonly delivered: boolean;
  readonly token?: string;
  readonly tokenExpiresAt?: number;
  /** Known only from a click, or from a refusal. */
  readonly canEdit?: boolean;
}

const SHOWN = recordsetOf({
  id: games.id,
  version: games.version,
  messageId: games.messageId,
  // Only the type of this column is used.
  delivered: games.canPost,
  token: games.token,
  tokenExpiresAt: games.tokenExpiresAt,
  canEdit: games.canEdit,
});

/**
 * Records which version each message now shows. If that is an old version, or the post has moved to another
 * message, a redraw stays due. Skips locked rows and returns their entries, because waiting for one would
 * block moves in all the other games.
 */
export async function markShown(
  club: Club,
  kind: PostKind,
  shown: readonly ShownVersion[],
): Promise<ShownVersion[]> {
  const table = tableOf(kind);
  const sameMessage = sql`message_id is not distinct from given."messageId"`;
  const isCurrent = sql`${table.version} = given.version and ${sameMessage}`;
  const told = sql`${sameMessage} and given."canEdit" is not null`;
  const gameColumns = sql`
    unshown_since = case when ${isCurrent} and given.delivered then null else unshown_since end,
    can_edit = case when ${told} then given."canEdit" else can_edit end,
    retire_at = case when ${told} then case when not given."canEdit" and ended_at is null then given."tokenExpiresAt" end else retire_at end,`;
  // The private boards follow the shared one, so a move costs no statement of its own for them.
  const behind = sql`exists (select from marked where marked.id = ${boards.gameId}
    and (marked.version > ${boards.version} or not marked.delivered))`;
  const selectIds = sql`select id from ${table} where id = any (${textArray(shown.map(({ id }) => id))})`;
  const locked = await rowsOf<{ id: string }>(
    club.db,
    sql`
    with marked as (update ${table} set
      redraw_at = case when ${isCurrent} then null else coalesce(redraw_at, ${at(club.now())}) end,
      ${kind === "game" ? gameColumns : sql``}
      redraw_failures = 0,
      token = coalesce(case when ${sameMessage} then given.token end, ${table.token}),
      token_expires_at = coalesce(case when ${sameMessage} then given."tokenExpiresAt" end, token_expires_at)
    from ${SHOWN.table(SHOWN.encode(shown))}
    where ${table.id} = given.id and ${table.id} = any (array(${selectIds} for no key update skip locked))
    returning given.id, given.version, given.delivered)
    ${kind === "game" ? sql`, followed as (${markBoardsDue(behind, club.now())})` : sql``}
    ${selectIds} except select id from marked`,
  );
  return shown.filter(({ id }) => locked.some((row) => row.id === id));
}

/** Makes a pending redraw due at once, for a change that no reply is going to show. */
export async function markRedrawDue(club: Club, kind: PostKind, id: string): Promise<void> {
  const table = tableOf(kind);
  await club.db
    .update(table)
    .set({ redrawAt: club.now() })
    .where(and(eq(table.id, id), isNotNull(table.redrawAt)));
}

/**
 * Retries with exponential backoff. Unless a player is waiting for the message, it gives up after
 * `MAX_FAILURES`, and the next click redraws it.
 */
export async function redrawLater(
  club: Club,
  kind: PostKind,
  { id, redrawFailures }: Post,
  { awaited }: { awaited: boolean },
): Promise<void> {
  const redrawAt = club.now() + Math.min(SECOND * 2 ** redrawFailures, MAX_BACK_OFF);
  const retries = awaited || redrawFailures < MAX_FAILURES;
  await updatePost(
    club,
    kind,
    id,
    retries ? { redrawAt, redrawFailures: redrawFailures + 1 } : { redrawAt: null, redrawFailures: 0 },
  );
  if (kind === "game") await club.db.execute(markBoardsDue(eq(boards.gameId, id), club.now()));
}
