import type { SQLWrapper } from "drizzle-orm";
import { type SQL, sql } from "drizzle-orm";
import {
  bigint,
  check,
  customType,
  type IndexBuilder,
  index,
  integer,
  jsonb,
  type PgColumn,
  text,
} from "drizzle-orm/pg-core";
import type { Position } from "../../kalah/board.js";
import { formatPosition, parsePosition } from "../../kalah/notation.js";
import { DEFAULT_RULES, RULE_KEYS, RULE_OPTIONS, type Rules } from "../../kalah/rules.js";

/** A timestamp in the database, and milliseconds since 1970 in the program. */
export const instant = customType<{ data: number; driverData: string | null }>({
  dataType: () => "timestamptz",
  // A prepared statement hands its nulls to the encoder too.
  toDriver: (ms: number | null) => (ms === null ? null : new Date(ms).toISOString()),
  fromDriver: (stamp) => {
    // Date would read a day-first stamp as another day, and a game would be lost on time.
    if (stamp?.[4] !== "-") throw new Error(`The stored time "${stamp}" is not in ISO form.`);
    return new Date(stamp).getTime();
  },
});

/** Stored in the notation of docs/notation.md. */
const position = customType<{ data: Position; driverData: string | null }>({
  dataType: () => "text",
  toDriver: (given: Position | null) => given && formatPosition(given),
  fromDriver: (notation) => {
    const parsed = parsePosition(notation ?? "");
    if (!parsed.ok) throw new Error(`The stored position "${notation}" cannot be read.`);
    return parsed.value;
  },
});

/** An instant inside raw SQL. */
export function at(ms: number): SQL {
  return sql`${new Date(ms).toISOString()}::timestamptz`;
}

/** Decides which of Discord's shards, and so which process, is responsible for a row. */
export const shardKey = () => bigint({ mode: "number" }).notNull();

/** The shard key of a server, from its id. */
export function shardKeyFrom(serverId: string | SQL): SQL {
  return sql`${serverId}::bigint >> 22`;
}

export const BOARD_STYLES = ["grid", "compact", "upright", "picture"] as const;
export const boardStyle = () => text({ enum: BOARD_STYLES });

/** The id of a game, a challenge or a tournament, and the server that it is in. */
export const homeColumns = () => ({
  id: text().primaryKey(),
  serverId: text(),
  shardKey: shardKey(),
  /** Discord's locale for the place, used unless the server has chosen a language. */
  locale: text().notNull(),
});

export const DEALS = ["new", "return"] as const;

/** `Terms`, in club/games/terms.ts, explains these. */
export const termsColumns = () => ({
  rules: jsonb().$type<Rules>().notNull(),
  /** Null for the same number of seeds in every house, and for a deal that is still to be drawn. */
  startPosition: position(),
  deal: text({ enum: DEALS }),
  headStart: integer().notNull().default(0),
  clockMs: integer().notNull(),
  /** Null when `clockMs` is for each turn rather than for the whole game. */
  incrementMs: integer(),
});

export function isOneOf(column: PgColumn | SQL, values: readonly (string | number)[]): SQL {
  return sql`${column} in (${sql.raw(values.map((value) => `'${value}'`).join(", "))})`;
}

export function validRules(name: string, rules: PgColumn): ReturnType<typeof check> {
  const options = RULE_KEYS.map((key) => isOneOf(sql`${rules} ->> '${sql.raw(key)}'`, RULE_OPTIONS[key]));
  const { ending, opening } = DEFAULT_RULES;
  const compatible = sql`(${rules} ->> 'capture' <> 'avalanche' or ${rules} @> '${sql.raw(JSON.stringify({ ending, opening }))}')`;
  return check(`${name}_rules`, sql`(${sql.join([...options, compatible], sql` and `)}) is true`);
}

/** A partial index, because few rows have a due time at any moment. */
export function dueIndex(name: string, column: PgColumn): IndexBuilder {
  return index(name)
    .on(column as never)
    .where(sql`${column} is not null`);
}

/** An instant as the program has it, for a value that does not pass through its column's decoder. */
export function epochMs(instant: SQLWrapper): SQL {
  return sql`round(date_part('epoch', ${instant}) * 1000)`;
}
