import { setTimeout as sleep } from "node:timers/promises";
import {
  type APIApplicationEmoji,
  RESTJSONErrorCodes as Codes,
  DiscordAPIError,
  RateLimitError,
  type REST,
  Routes,
} from "discord.js";
import type { Logger } from "pino";
import { tilesInUploadOrder } from "../ui/art/tile-order.js";
import { ART_VERSION, type Tile, tileName } from "../ui/art/tiles.js";
import type { Tiles } from "../ui/render-options.js";

const TILE_EMOJI_NAME = /^k(\d+)_(\w+)$/;
const MAX_APPLICATION_EMOJIS = 2000;
const FIRST_RETRY_MS = 5000;
const MAX_RETRY_MS = 600_000;
/** Boards get new tiles in lots of this many. One at a time, a game could keep outrunning them and falling back. */
export const TILES_AT_A_TIME = 25;

interface UploadedTiles {
  readonly tiles: Tiles;
  /** The most needed come first. */
  readonly missing: readonly Tile[];
  /**
   * The ids of as many of the oldest tiles as must be deleted to make room for the missing ones. Other old tiles stay,
   * because the boards of finished games still show them.
   */
  readonly surplus: readonly string[];
}

export async function listUploadedTiles(rest: REST, applicationId: string): Promise<UploadedTiles> {
  const { items } = (await rest.get(Routes.applicationEmojis(applicationId))) as {
    items: APIApplicationEmoji[];
  };
  const tiles = new Map<string, string>();
  const older: { id: string; version: number }[] = [];
  for (const { id, name } of items) {
    const [, version, tile = ""] = TILE_EMOJI_NAME.exec(name) ?? [];
    if (Number(version) === ART_VERSION) tiles.set(tile, `<:${name}:${id}>`);
    if (Number(version) < ART_VERSION) older.push({ id, version: Number(version) });
  }
  const missing = tilesInUploadOrder().filter((tile) => !tiles.has(tileName(tile)));
  const excess = Math.max(0, items.length + missing.length - MAX_APPLICATION_EMOJIS);
  const surplus = older
    .sort((a, b) => a.version - b.version)
    .slice(0, excess)
    .map(({ id }) => id);
  return { tiles, missing, surplus };
}

interface EmojiParts {
  /** A client that does not retry, since a repeated upload could make a duplicate. It does wait out a short 429. */
  readonly rest: REST;
  readonly applicationId: string;
  /** Whether this process uploads. Only one does, and the others look for new ones until the set is complete. */
  readonly uploads: boolean;
  readonly log: Logger;
  readonly signal: AbortSignal;
  /** Called with all the tiles so far, whenever boards are to use more of them. */
  onUploaded(tiles: Tiles): void;
}

/** Gets the board's emojis uploaded. It asks Discord which exist already, so it resumes after any interruption. */
export async function provideTiles(parts: EmojiParts): Promise<void> {
  const { log, signal } = parts;
  let inUse = 0;
  const offer = ({ tiles, missing }: UploadedTiles): void => {
    if (missing.length > 0 && tiles.size < inUse + TILES_AT_A_TIME) return;
    inUse = tiles.size;
    parts.onUploaded(tiles);
  };
  for (let wait = FIRST_RETRY_MS; !signal.aborted; wait = Math.min(wait * 2, MAX_RETRY_MS)) {
    try {
      if (await syncTiles(parts, offer)) return;
    } catch (error) {
      if (signal.aborted) return;
      // A rate limit is normal during an upload, and has been logged already.
      if (error instanceof RateLimitError) wait = Math.min(error.retryAfter + FIRST_RETRY_MS, MAX_RETRY_MS);
      else if (!mayPass(error, log)) return;
    }
    await sleep(wait, null, { signal, ref: false }).catch(() => {});
  }
}

function mayPass(error: unknown, log: Logger): boolean {
  log.warn(
    { err: error },
    "The board's emojis could not be uploaded, so boards that lack theirs are drawn in Unicode",
  );
  if (!(error instanceof DiscordAPIError)) return true;
  return error.code === Codes.UnknownEmoji || JSON.stringify(error.rawError).includes("ALREADY_TAKEN");
}

/** Returns whether the set is complete. */
async function syncTiles(parts: EmojiParts, offer: (uploaded: UploadedTiles) => void): Promise<boolean> {
  const { rest, applicationId, uploads, log, signal } = parts;
  const look = async (): Promise<UploadedTiles> => {
    const uploaded = await listUploadedTiles(rest, applicationId);
    offer(uploaded);
    return uploaded;
  };
  const { missing, surplus } = await look();
  if (!uploads || missing.length === 0) return missing.length === 0;
  log.info({ emojis: missing.length }, "Uploading the board's emojis");
  for (const id of surplus) {
    signal.throwIfAborted();
    await rest.delete(Routes.applicationEmoji(applicationId, id));
  }
  const { drawTile } = await import("../ui/art/draw-tile.js");
  for (const [index, tile] of missing.entries()) {
    if (index > 0 && index % TILES_AT_A_TIME === 0) await look();
    signal.throwIfAborted();
    const image = `data:image/png;base64,${drawTile(tile).toString("base64")}`;
    await rest.post(Routes.applicationEmojis(applicationId), {
      body: { name: `k${ART_VERSION}_${tileName(tile)}`, image },
    });
  }
  return (await look()).missing.length === 0;
}
