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
import { ART_VERSION, allTiles, type Tile, tileName } from "../ui/art/tiles.js";
import type { Tiles } from "../ui/render-options.js";

const TILE_EMOJI_NAME = /^k(\d+)_(\w+)$/;
const MAX_APPLICATION_EMOJIS = 2000;
const FIRST_RETRY_MS = 5000;
const MAX_RETRY_MS = 600_000;

interface UploadedTiles {
  /** Null unless the set is complete. */
  readonly tiles: Tiles | null;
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
  const missing = allTiles().filter((tile) => !tiles.has(tileName(tile)));
  const excess = Math.max(0, items.length + missing.length - MAX_APPLICATION_EMOJIS);
  const surplus = older
    .sort((a, b) => a.version - b.version)
    .slice(0, excess)
    .map(({ id }) => id);
  return { tiles: missing.length === 0 ? tiles : null, missing, surplus };
}

interface EmojiParts {
  /** A client that does not retry, since a repeated upload could make a duplicate. It does wait out a short 429. */
  readonly rest: REST;
  readonly applicationId: string;
  /** Whether this process uploads. Only one does, and the others wait until the set is complete. */
  readonly uploads: boolean;
  readonly log: Logger;
  readonly signal: AbortSignal;
  onComplete(tiles: Tiles): void;
}

/** Gets the board's emojis uploaded. It asks Discord which exist already, so it resumes after any interruption. */
export async function provideTiles(parts: EmojiParts): Promise<void> {
  const { log, signal } = parts;
  for (let wait = FIRST_RETRY_MS; !signal.aborted; wait = Math.min(wait * 2, MAX_RETRY_MS)) {
    try {
      if (await syncTiles(parts)) return;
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
  log.warn({ err: error }, "The board's emojis could not be uploaded, so the Unicode board serves");
  if (!(error instanceof DiscordAPIError)) return true;
  return error.code === Codes.UnknownEmoji || JSON.stringify(error.rawError).includes("ALREADY_TAKEN");
}

async function syncTiles({
  rest,
  applicationId,
  uploads,
  log,
  signal,
  onComplete,
}: EmojiParts): Promise<boolean> {
  let uploaded = await listUploadedTiles(rest, applicationId);
  if (uploads && !uploaded.tiles) {
    log.info({ emojis: uploaded.missing.length }, "Uploading the board's emojis");
    for (const id of uploaded.surplus) {
      signal.throwIfAborted();
      await rest.delete(Routes.applicationEmoji(applicationId, id));
    }
    const { drawTile } = await import("../ui/art/draw-tile.js");
    for (const tile of uploaded.missing) {
      signal.throwIfAborted();
      const image = `data:image/png;base64,${drawTile(tile).toString("base64")}`;
      await rest.post(Routes.applicationEmojis(applicationId), {
        body: { name: `k${ART_VERSION}_${tileName(tile)}`, image },
      });
    }
    uploaded = await listUploadedTiles(rest, applicationId);
  }
  if (!uploaded.tiles) return false;
  onComplete(uploaded.tiles);
  return true;
}
