import { ChannelType, PermissionFlagsBits } from "discord.js";
import type { Place } from "../../club/club.js";
import type { Obstacle, Permission } from "../ui/obstacle.js";
import type { Viewers } from "./viewers.js";

// Discord reports permissions without the denials that they imply: Send Messages stays set in a channel that
// the bot may not view. So nothing else reads the bot's permission bits.

interface ChannelAccess {
  readonly kind: "channel";
  /** The channel whose permissions apply: for a thread, its parent. */
  readonly channelId: string;
  readonly type: ChannelType;
  readonly permissions: bigint;
  readonly locked: boolean;
  /** Known only where the inspector has asked Discord. */
  readonly viewers?: Viewers;
}

/** What the bot may do in a server's channel, or why it may do nothing there. */
export type Access = ChannelAccess | Obstacle;

/** To edit a message, to post one, to post one with a picture, or to open a thread and post in that. */
export type Purpose = "edit" | "post" | "picture" | "thread";

interface PartialChannel {
  readonly id: string;
  readonly type: ChannelType;
  readonly parent_id?: string | null;
  readonly thread_metadata?: { readonly locked?: boolean };
}

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];
const FORUMS = [ChannelType.GuildForum, ChannelType.GuildMedia];
const VOICE = [ChannelType.GuildVoice, ChannelType.GuildStageVoice];
const WITH_THREADS = [ChannelType.GuildText, ChannelType.GuildAnnouncement];

export function isThread(type: ChannelType): boolean {
  return THREADS.includes(type);
}

/** A forum takes no messages itself, but only in its posts, which are threads. */
export function isForum(type: ChannelType): boolean {
  return FORUMS.includes(type);
}

export function accessIn(
  { id, type, parent_id: parentId, thread_metadata: thread }: PartialChannel,
  permissions: bigint,
): ChannelAccess {
  const channelId = (isThread(type) && parentId) || id;
  return { kind: "channel", channelId, type, permissions, locked: thread?.locked ?? false };
}

/** An Administrator holds every permission. */
export function holds({ permissions }: ChannelAccess, name: keyof typeof PermissionFlagsBits): boolean {
  return (permissions & (PermissionFlagsBits[name] | PermissionFlagsBits.Administrator)) !== 0n;
}

function neededTo(purpose: Purpose, type: ChannelType): Permission[] {
  if (purpose === "thread") return ["ViewChannel", "CreatePublicThreads", "SendMessagesInThreads"];
  // In a forum, every message is in a thread.
  const send = isThread(type) || isForum(type) ? "SendMessagesInThreads" : "SendMessages";
  const toSee: Permission[] = VOICE.includes(type) ? ["ViewChannel", "Connect"] : ["ViewChannel"];
  if (purpose === "edit") return toSee;
  return purpose === "picture" ? [...toSee, send, "AttachFiles"] : [...toSee, send];
}

/** What keeps the bot from doing all of `purposes` in this channel, or null if nothing does. */
export function obstacleTo(purposes: Purpose | readonly Purpose[], access: Access): Obstacle | null {
  if (access.kind !== "channel") return access;
  const needed =
    typeof purposes === "string"
      ? neededTo(purposes, access.type)
      : [...new Set(purposes.flatMap((purpose) => neededTo(purpose, access.type)))];
  const missing = needed.filter((name) => !holds(access, name));
  if (missing.length > 0) return { kind: "permissions", channelId: access.channelId, missing };
  return access.locked && !holds(access, "ManageThreads") ? { kind: "locked" } : null;
}

export function takesThreads(type: ChannelType): boolean {
  return WITH_THREADS.includes(type);
}

export function threadsIn(access: Access): Place["threads"] {
  if (access.kind !== "channel" || !takesThreads(access.type)) return "none";
  return obstacleTo("thread", access) ? "forbidden" : "allowed";
}
