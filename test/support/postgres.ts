import { randomBytes } from "node:crypto";
import pg from "pg";

/** Runs statements on a connection of their own, and returns the last one's rows. */
export async function runSql(url: string, statements: string): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url);
  await client.connect();
  const results = await client.query(statements).finally(() => client.end());
  return [results].flat().at(-1)?.rows ?? [];
}

/** The same address with some parts replaced. */
export function withParts(url: string, parts: Partial<URL>): string {
  return Object.assign(new URL(url), parts).href;
}

/** A new, empty database on the server at `serverUrl`. `options` are those of CREATE DATABASE. */
export async function scratchDatabase(
  serverUrl: string,
  options: string = "",
  prefix: string = "kalah",
): Promise<{ url: string; name: string; drop(): Promise<unknown> }> {
  const name = `${prefix}_${randomBytes(6).toString("hex")}`;
  await runSql(serverUrl, `create database ${name} ${options}`);
  return {
    url: withParts(serverUrl, { pathname: name }),
    name,
    drop: () => runSql(serverUrl, `drop database ${name} with (force)`),
  };
}
