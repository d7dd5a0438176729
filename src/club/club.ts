import { createHash, randomBytes } from "node:crypto";
import type { Db } from "../db/database.js";
import type { Engine } from "../engine/pool.js";

/** What everything in the club works with. Time and chance are passed in, so that no test sleeps. */
export interface Club {
  readonly db: Db;
  readonly engine: Engine;
  now(): number;
  random(): number;
}

/** Somebody as Discord names them just now. */
export interface Person {
  readonly id: string;
  readonly name: string;
  /** In the server at hand. */
  readonly nickname: string | null;
}

/** Where a command was given or a button pressed. */
export interface Place {
  readonly serverId: string | null;
  readonly shardKey: number;
  readonly channelId: string;
  /** The channel above, in a thread. */
  readonly parentId: string | null;
  readonly locale: string;
  /** False where the app is installed only for a user. */
  readonly canPost: boolean;
  /** Whether the bot also has the permission to send here just now. */
  readonly maySend: boolean;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Random, so that a button from another database names nothing here; or else the one id that follows another. */
export function newId(after?: string): string {
  return (after ? createHash("sha1").update(after).digest() : randomBytes(6)).toString("hex", 0, 6);
}
