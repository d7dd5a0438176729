import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import { Player } from "./player.js";

const FIXTURES = fileURLToPath(new URL("../fixtures/", import.meta.url));
const KINDS = ["users", "guilds", "channels", "messages"];

/** The versions that `npm run record-release` has recorded. */
export const RELEASES = readdirSync(join(FIXTURES, "releases"));

export const releasePath = (version, name = "") => join(FIXTURES, "releases", version, name);
export const backupPath = (version) => join(FIXTURES, `backup-${version}.jsonl.gz`);

export function releaseFile(version, name) {
  const bytes = readFileSync(releasePath(version, name));
  return String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
}

/** The stand-in's interactions of the last 15 minutes, by token. */
export const openInteractions = (standIn) => standIn.interactions.open;

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** What Discord holds, as plain data. `casts` names the people, channels and messages of each scene. */
export function describeDiscord(standIn, casts) {
  const { world } = standIn;
  const reference = (thing) => {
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
export function loadDiscord(harness, version, downMs) {
  const { standIn, world } = harness;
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

  const resolve = ({ user, channel, message }) => {
    if (message) return world.message(message);
    const place = world.channels.get(channel);
    return user ? new Player(standIn, world.users.get(user), place, () => harness.bot.drain()) : place;
  };
  // Release 0.1.0 was recorded with one scene, of which only messages have names.
  const scenes = discord.scenes ?? { basics: mapValues(discord.named, (message) => ({ message })) };
  return mapValues(scenes, (cast) => mapValues(cast, resolve));
}

/** Replaces the whole database, with its schema and its journal of migrations. */
export async function loadDump({ databaseUrl, dataDir }, dump) {
  const script = `drop schema if exists public, drizzle cascade; create schema public; ${dump}`;
  if (databaseUrl) {
    const client = new pg.Client(databaseUrl);
    await client.connect();
    await client.query(script).finally(() => client.end());
  } else {
    const embedded = await PGlite.create(join(dataDir, "postgres"));
    await embedded.exec(script).finally(() => embedded.close());
  }
}
