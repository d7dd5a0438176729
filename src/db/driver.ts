import { drizzle } from "drizzle-orm/node-postgres";
import type pg from "pg";
import type { Db } from "./database.js";

export type QueryResult = Pick<pg.QueryResult, "rows" | "rowCount">;
export type SendQuery = (config: pg.QueryConfig, values?: unknown[]) => Promise<QueryResult>;

/** A Drizzle session that sends all its statements, also BEGIN and COMMIT, through `query`. */
export function drizzleOver(query: SendQuery): Db {
  return drizzle({ client: { query } as pg.Client, casing: "snake_case" });
}
