import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import type { InteractionRecord } from "../../src/sandbox/interactions.js";
import type { StandIn } from "../../src/sandbox/stand-in.js";
import type { Channel, Message } from "../../src/sandbox/types.js";
import { Player } from "./player.js";

const FIXTURES = fileURLToPath(new URL("../fixtures/", import.meta.url));
const KINDS = ["users", "guilds", "channels", "messages"] as const;

/** The people, channels and messages that a scene leaves for the tests, by name. */
export type Cast = Record<string, Player | Channel | Message>;

/** How a recording names a member of a cast. A player is a user in a channel. */
type Reference = { message: string } | { channel: string; user?: string };

/** What loading a recording needs of the tests' harness, whose bot starts later. */
interface Harness {
  readonly standIn: StandIn;
  readonly bot: { drain(): Promise<void> };
  time: number;
}

/** The versions that `npm run record-release` has recorded. */
export const RELEASES = readdirSync(join(FIXTURES, "releases"));

export const releasePath = (version: string, name: string = ""): string =>
  join(FIXTURES, "releases", version, name);
export const backupPath = (version: string): string => join(FIXTURES, `backup-${version}.jsonl.gz`);

export function releaseFile(version: string, name: string): string {
  const bytes = readFileSync(releasePath(version, name));
  return String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
}

/** The stand-in's interactions of the last 15 minutes, by token. */
export function openInteractions({ interactions }: StandIn): Map<string, InteractionRecord> {
  // biome-ignore lint/complexity/useLiteralKeys: The map is private, and only recordings read it from outside.
  return interactions["open"];
}

const mapValues = <From, To>(object: Record<string, From>, change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** What Discord holds, as plain data. `casts` names the people, channels and messages of each scene. */
export function describeDiscord(standIn: StandIn, casts: Record<string, Cast>): object {
  const { world } = standIn;
  const reference = (thing: Cast[string]): Reference => {
    if (thing instanceof Player) return { user: thing.id, channel: thing.channel.id };
    return "content" in thing ? { message: thing.id } : { channel: thing.id };
  };
  return {
    stoppedAt: world.now(),
    lastId: world.newId(),
    scenes: mapValues(casts, (cast) => mapValues(cast, reference)),
    ...Object.fromEntries(KINDS.map((kind) => [kind, [...world[kind]]])),
    interactions: [...openInteractions(standIn)],
  };
}

/** Puts a release's recording of Discord into the harness's stand-in, and sets the clock to `downMs` after its stop. */
export function loadDiscord(harness: Harness, version: string, downMs: number): Record<string, Cast> {
  const { standIn } = harness;
  const { world } = standIn;
  const discord = JSON.parse(releaseFile(version, "discord.json.gz"));
  for (const kind of KINDS) for (const [id, value] of discord[kind]) world[kind].set(id, value);
  for (const [token, interaction] of discord.interactions ?? []) {
    const [user, channel] = [
      world.users.get(interaction.user.id),
      world.channels.get(interaction.channel.id),
    ];
    openInteractions(standIn).set(token, { ...interaction, user, channel });
  }
  const lastId = BigInt(discord.lastId ?? discord.messages.at(-1)[0]);
  while (BigInt(world.newId()) < lastId);
  harness.time = discord.stoppedAt + downMs;

  const resolve = (reference: Reference): Cast[string] => {
    if ("message" in reference) return world.message(reference.message);
    const channel = world.channels.get(reference.channel);
    assert(channel, `The recording lacks channel ${reference.channel}.`);
    if (!reference.user) return channel;
    const user = world.users.get(reference.user);
    assert(user, `The recording lacks user ${reference.user}.`);
    return new Player(standIn, user, channel, () => harness.bot.drain());
  };
  // Release 0.1.0 was recorded with one scene, of which only messages have names.
  const scenes: Record<string, Record<string, Reference>> = discord.scenes ?? {
    basics: mapValues(discord.named, (message) => ({ message })),
  };
  return mapValues(scenes, (cast) => mapValues(cast, resolve));
}

/** Replaces the whole database, with its schema and its journal of migrations. */
export async function loadDump(
  { databaseUrl, dataDir }: { databaseUrl?: string | null; dataDir?: string },
  dump: string,
): Promise<void> {
  const script = `drop schema if exists public, drizzle cascade; create schema public; ${dump}`;
  if (databaseUrl) {
    const client = new pg.Client(databaseUrl);
    await client.connect();
    await client.query(script).finally(() => client.end());
  } else {
    assert(dataDir, "An embedded database needs a folder.");
    const embedded = await PGlite.create(join(dataDir, "postgres"));
    await embedded.exec(script).finally(() => embedded.close());
  }
}
