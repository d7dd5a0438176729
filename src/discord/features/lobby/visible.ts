import { ChannelType, LimitedCollection } from "discord.js";
import { type Club, MINUTE } from "../../../club/club.js";
import {
  type Coming,
  joinableIn,
  type Listed,
  type Listing,
  listingOf,
} from "../../../club/lobby/listing.js";
import type { Access } from "../../delivery/access.js";
import type { Inspector } from "../../delivery/inspector.js";
import { allMayView } from "../../delivery/viewers.js";

// A lobby lists nothing from a channel that some of its own readers may not view.

/** Null if Discord did not say. */
type Inspected = Access | null;

type InChannel = Pick<Listed, "channelId">;

interface LobbySite {
  readonly serverId: string;
  readonly channelId: string;
  readonly parentId: string | null;
}

/** How many other channels are checked, since each costs a request. Entries in any further channels are left out. */
const MAX_CHANNELS = 15;
const REMEMBER = { answer: 10 * MINUTE, failure: MINUTE, channels: 5000 };

type Memory = LimitedCollection<string, { readonly until: number; readonly inspected: Inspected }>;
const memories = new WeakMap<Inspector, Memory>();

function rememberingLook(
  { now }: Club,
  inspector: Inspector,
  serverId: string,
): (channelId: string) => Promise<Inspected> {
  const memory: Memory = memories.get(inspector) ?? new LimitedCollection({ maxSize: REMEMBER.channels });
  memories.set(inspector, memory);
  const look = inspector.of(serverId);
  return async (channelId) => {
    const known = memory.get(channelId);
    if (known && now() < known.until) return known.inspected;
    const inspected = await look(channelId).catch(() => null);
    memory.set(channelId, { inspected, until: now() + (inspected ? REMEMBER.answer : REMEMBER.failure) });
    return inspected;
  };
}

function isOpenTo(site: LobbySite, here: Inspected, there: Inspected): boolean {
  if (there?.kind !== "channel" || there.type === ChannelType.PrivateThread) return false;
  // For a thread, the channel is its parent.
  if (there.channelId === (site.parentId ?? site.channelId)) return true;
  if (!there.viewers) return false;
  return here?.kind === "channel" && here.viewers
    ? allMayView(here.viewers, there.viewers)
    : there.viewers.everybody;
}

/**
 * Tells which entries are in channels that every reader of `site` may view, and whether Discord answered for all of
 * them. Without an inspector, as where the bot is not a member, only `site` and its parent count.
 */
export async function openChannels(
  club: Club,
  inspector: Inspector | null,
  site: LobbySite,
  entries: readonly InChannel[],
): Promise<{ isOpen: (entry: InChannel) => boolean; complete: boolean }> {
  const open = new Set([site.channelId, site.parentId]);
  const isOpen = ({ channelId }: InChannel): boolean => open.has(channelId);
  const others = [...new Set(entries.map(({ channelId }) => channelId))].filter((id) => !open.has(id));
  if (!inspector || others.length === 0) return { isOpen, complete: true };
  const asked = [site.channelId, ...others.slice(0, MAX_CHANNELS)];
  const answers = await Promise.all(asked.map(rememberingLook(club, inspector, site.serverId)));
  for (const [index, id] of asked.entries())
    if (isOpenTo(site, answers[0] ?? null, answers[index] ?? null)) open.add(id);
  return { isOpen, complete: !answers.includes(null) };
}

/** The tournaments of the server's other channels that somebody here could join. */
export async function tournamentsElsewhere(
  club: Club,
  inspector: Inspector | null,
  site: LobbySite,
): Promise<Coming[]> {
  const elsewhere = (await joinableIn(club, site.serverId)).filter(
    ({ channelId }) => channelId !== site.channelId,
  );
  const { isOpen } = await openChannels(club, inspector, site, elsewhere);
  return elsewhere.filter(isOpen);
}

export async function visibleListing(
  club: Club,
  inspector: Inspector | null,
  site: LobbySite,
  viewerId: string | null = null,
): Promise<{ listing: Listing; complete: boolean }> {
  const { waiting, games, tournaments } = await listingOf(club, site.serverId, viewerId);
  const placed = [...waiting.filter(({ seek }) => !seek), ...tournaments, ...games];
  const { isOpen, complete } = await openChannels(club, inspector, site, placed);
  const listing = {
    // A seek is made to the whole server, wherever its author was.
    waiting: waiting.filter((entry) => entry.seek || isOpen(entry)),
    games: games.filter(isOpen),
    tournaments: tournaments.filter(isOpen),
  };
  return { listing, complete };
}
