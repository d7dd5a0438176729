import { randomBytes } from "node:crypto";
import { type Db, transact } from "../db/database.js";
import type { Engine } from "../engine/pool.js";

/** The dependencies of all of club/. Time and randomness are injected, so that no test has to sleep. */
export interface Club {
  readonly db: Db;
  readonly engine: Engine;
  readonly listeners: readonly Listener[];
  now(): number;
  random(): number;
}

/** Something that happens in the club. The feature that owns it declares it, as in `{ name: "gameEnded" }`. */
export interface ClubEvent<Payload> {
  readonly name: string;
  /** Never set. It only carries the payload's type. */
  readonly payload?: Payload;
}

export interface Listener {
  readonly event: ClubEvent<unknown>;
  run(club: Club, payload: unknown): Promise<unknown>;
}

/** A Discord user, with their current names. */
export interface Person {
  readonly id: string;
  readonly name: string;
  /** If this is left out, the stored username is kept. */
  readonly username?: string;
  /** Their nickname in the server that the interaction came from. */
  readonly nickname: string | null;
}

/** Where a command was given or a button pressed. */
export interface Place {
  readonly serverId: string | null;
  readonly shardKey: number;
  readonly channelId: string;
  /** The parent channel, if this is a thread. */
  readonly parentId: string | null;
  readonly locale: string;
  /** False where the app is installed only for a user, or without its bot user. */
  readonly canPost: boolean;
  /** Whether `canPost` is true and the bot currently has permission to send in this channel. */
  readonly hasSendPermission: boolean;
  /** Whether the bot can edit its messages here without an interaction. */
  readonly canEdit: boolean;
  /** Whether the bot may give a game a thread here. "none" where there can be none, as in a thread. */
  readonly threads: "allowed" | "forbidden" | "none";
}

export { DAY, HOUR, MINUTE, SECOND } from "../pairing/clock.js";

/** Ids are random, so that a button from another database matches nothing here. */
export function newId(): string {
  return randomBytes(6).toString("hex");
}

/** A server's shard is this key modulo the shard count. DMs go to shard 0. */
export function shardKeyOf(serverId: string | null): number {
  return serverId === null ? 0 : Number(BigInt(serverId) >> 22n);
}

/**
 * Runs `work` in a transaction, with a club whose `db` is that transaction. A function that says that its caller has
 * locked something must be given such a club.
 */
export function inTransaction<T>(club: Club, work: (club: Club, tx: Db) => Promise<T>): Promise<T> {
  return transact(club.db, (tx) => work({ ...club, db: tx }, tx));
}
