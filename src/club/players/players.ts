import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { batched } from "../../db/batch.js";
import { type Db, isAny, placeholders, prepared, subquery, transact } from "../../db/database.js";
import { nicknames, players } from "../../db/schema.js";
import type { Person } from "../club.js";

const params = placeholders("playerId", "serverId", "name");
const SET_USERNAME = { username: sql`coalesce(excluded.username, ${players.username})` };
const SET_NAME = { name: sql`excluded.name` };

/** Saves a player's names. If `serverId` is not null, it also deletes their nickname in that server. */
const savePlayer = prepared("save_player", (db) => {
  const nickname = and(eq(nicknames.playerId, params.playerId), eq(nicknames.serverId, params.serverId));
  return db
    .with(db.$with("dropped").as(db.delete(nicknames).where(nickname)))
    .insert(players)
    .values({ id: params.playerId, name: params.name, username: sql.placeholder("username") })
    .onConflictDoUpdate({ target: players.id, set: { ...SET_NAME, ...SET_USERNAME } });
});

const saveNickname = prepared("save_nickname", (db) =>
  db
    .insert(nicknames)
    .values(params)
    .onConflictDoUpdate({ target: [nicknames.playerId, nicknames.serverId], set: SET_NAME }),
);

/** Saves a player's current name, and their nickname in the server. */
export async function upsertPlayer(
  db: Db,
  { id: playerId, name, username, nickname }: Person,
  serverId: string | null,
): Promise<void> {
  const droppedIn = nickname === null ? serverId : null;
  await savePlayer(db, { playerId, name, username: username ?? null, serverId: droppedIn });
  if (serverId !== null && nickname !== null) await saveNickname(db, { playerId, serverId, name: nickname });
}

const selectNames = prepared("player_names", (db) =>
  db
    .select({
      id: players.id,
      name: players.name,
      username: players.username,
      serverId: nicknames.serverId,
      nickname: nicknames.name,
    })
    .from(players)
    .leftJoin(nicknames, and(eq(nicknames.playerId, players.id), isAny(nicknames.serverId, "serverIds")))
    .where(isAny(players.id, "ids")),
);

/** Whether a person's names differ from the stored ones. It is false for somebody of whom no name is stored. */
const hasNewName = batched(async (db, asked: readonly { person: Person; serverId: string | null }[]) => {
  const ids = asked.map(({ person }) => person.id);
  const rows = await selectNames(db, {
    ids,
    serverIds: asked.flatMap(({ serverId }) => serverId ?? []),
  });
  return asked.map(({ person, serverId }) => {
    const own = rows.filter(({ id }) => id === person.id);
    const nickname = own.find((row) => serverId !== null && row.serverId === serverId)?.nickname ?? null;
    const [stored] = own;
    return (
      typeof stored?.name === "string" &&
      (stored.name !== person.name || stored.username !== person.username || nickname !== person.nickname)
    );
  });
});

/** Saves a player's names if they have changed. Nobody gets a record for this alone. */
export async function refreshPlayer(db: Db, person: Person, serverId: string | null): Promise<void> {
  if (!(await hasNewName(db, { person, serverId }))) return;
  await transact(db, async (tx) => {
    if ((await lockPlayers(tx, [person.id])).length > 0) await upsertPlayer(tx, person, serverId);
  });
}

const selectPlayer = prepared("player", (db) =>
  db.select().from(players).where(eq(players.id, params.playerId)),
);

export async function loadPlayer(db: Db, playerId: string): Promise<typeof players.$inferSelect | undefined> {
  return (await selectPlayer(db, { playerId }))[0];
}

const selectLocked = prepared("lock_players", (db) =>
  db.select().from(players).where(isAny(players.id, "ids")).orderBy(players.id).for("no key update"),
);

export function lockPlayers(tx: Db, ids: readonly string[]): Promise<(typeof players.$inferSelect)[]> {
  return selectLocked(tx, { ids });
}

/** The name by which a server knows a player. Null for the computer and for a deleted player. */
export function nameIn(serverId: SQLWrapper | string | null, playerId: SQLWrapper): SQL<string | null> {
  return subquery(sql`coalesce(
    (select n.name from nicknames n where n.player_id = ${playerId} and n.server_id = ${serverId}),
    (select p.name from players p where p.id = ${playerId}))`);
}

export function usernameOf(playerId: SQLWrapper): SQL<string | null> {
  return subquery(sql`(select p.username from players p where p.id = ${playerId})`);
}

/** A player as a list shows them. The id is null for the computer. */
export interface ListedPlayer {
  readonly playerId: string | null;
  readonly name: string | null;
  readonly username: string | null;
}
