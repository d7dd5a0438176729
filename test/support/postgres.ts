import { randomBytes } from "node:crypto";
import pg from "pg";

/** A new, empty database on the server at `serverUrl`. */
export async function scratchDatabase(serverUrl: string): Promise<{ url: string; drop(): Promise<void> }> {
  const run = async (statement: string): Promise<void> => {
    const client = new pg.Client(serverUrl);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  };
  const name = `kalah_${randomBytes(6).toString("hex")}`;
  await run(`create database ${name}`);
  return {
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    drop: () => run(`drop database ${name} with (force)`),
  };
}
