import { sql } from "drizzle-orm";
import { rowsOf, textArray } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { isRanked, roleGrants, standings } from "../../db/schema.js";
import { type Club, DAY } from "../club.js";
import { onLadder, seasonPeriod } from "../ladders.js";
import { HAS_GAMES_FOR_TITLE } from "../ratings/places.js";
import { championsOf } from "../ratings/seasons.js";
import { barredAmong, settingsOf } from "../servers/servers.js";
import type { Grant, GrantKey } from "./grants.js";
import { bandsOf, type NamedRoles } from "./setup.js";

/** A role that somebody has earned and may lack, or has on record and no longer earns. */
export interface RoleChange extends GrantKey {
  readonly earned: boolean;
  readonly state: Grant["state"] | null;
}

export interface ChangeQuery {
  readonly serverId: string;
  readonly roles: NamedRoles;
  readonly limit: number;
  /** Roles that nobody earns for now. */
  readonly withheld?: readonly string[];
  /** Roles that the bot can neither give nor take. */
  readonly stuck?: readonly string[];
}

/**
 * Compares the ladder with the record of grants, so it does not matter what changed or how often. What is to be
 * taken comes first. Whoever leaves a server loses their roles unseen, so a player's are looked at again when
 * they play: at once if they were absent, and otherwise once a day.
 */
export async function roleChanges(
  { db, now }: Club,
  { serverId, roles, limit, withheld = [], stuck = [] }: ChangeQuery,
): Promise<RoleChange[]> {
  const bands = bandsOf(roles);
  const championRole = roles.get("champion") ?? null;
  const winners = championRole ? await championsOf(db, serverId) : [];
  const barred = await barredAmong(db, serverId, winners);
  const champions = winners.filter((id) => !barred.includes(id));
  const ladder = { pool: serverId, period: seasonPeriod((await settingsOf(db, serverId)).season) };
  // A band goes by the rating as it is shown. Below the lowest floor, the subscript is 0 and the role null.
  const bandRole = sql`(${textArray(bands.map(({ roleId }) => roleId))})[
    width_bucket(floor(score + 0.5), ${sql.param(bands.map(({ floor }) => floor))}::float8[])]`;
  const today = at(now() - (now() % DAY));
  return rowsOf<RoleChange>(
    db,
    sql`select ${serverId}::text as "serverId", role_id as "roleId", user_id as "userId",
        seen_at is not null as earned, state
      from (select * from (
          select ${bandRole} as role_id, player_id as user_id, played_at as seen_at from ${standings}
            where ${bands.length > 0} and ${onLadder(standings, ladder)} and ${isRanked(standings)}
              and ${HAS_GAMES_FOR_TITLE}
          union all select ${championRole}::text, unnest(${textArray(champions)}), ${today}) candidates
        where role_id is not null and role_id <> all (${textArray(withheld)})) earned
      full join (select * from ${roleGrants} where server_id = ${serverId}) grants using (role_id, user_id)
      where role_id <> all (${textArray(stuck)}) and (seen_at is null or state is null or state = 'giving'
        or seen_at > grants.at + case when state = 'absent' then interval '0' else interval '24 hours' end)
      order by seen_at desc nulls first limit ${limit}`,
  );
}
