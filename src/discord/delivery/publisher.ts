import type { Logger } from "pino";
import { type Club, MINUTE, type Place } from "../../club/club.js";
import {
  markRedrawDue,
  markShown,
  moveMessage,
  POST_KINDS,
  type Post,
  type PostKind,
  redrawLater,
  type ShownVersion,
  updatePost,
} from "../../club/posts.js";
import { clearTrouble } from "../../club/servers/troubles.js";
import type { Message } from "../ui/message.js";
import type { Audience, RenderOptions, RenderOptionsProvider } from "../ui/render-options.js";
import { isPermanent } from "./channels.js";
import type { PostMessages } from "./post-messages.js";
import { TOKEN_LIFE } from "./tokens.js";
import { noteRefusal } from "./troubles.js";

/** How long a channel that refused a first board gets no other. Refusals count towards a ban of the whole bot. */
const AFTER_REFUSAL = MINUTE;

/** A game, a challenge or a tournament. Its live message is the one that is kept up to date. */
export interface LivePost {
  readonly kind: PostKind;
  readonly post: Post & Audience;
  /** What the old message becomes when the live one moves to `to`. Left out, it stays as it is. */
  movedView?(render: RenderOptions, to: Post): Message;
  /** Runs if that edit fails in a way that may pass. */
  onMoveFailed?(club: Club): Promise<void>;
  /** Runs once another message has been recorded as the live one. */
  onMoved?(club: Club, messageId: string): Promise<void>;
  /** Whether a player's turn is waiting for this version. Then its redraw is never given up. */
  readonly awaited?: boolean;
  /** Runs once Discord has taken this version. */
  onShown?(club: Club): Promise<void> | undefined;
}

/** Where a reply ended up. */
export interface Delivery {
  readonly messageId: string | null;
  /** The token that edits it. */
  readonly token: string;
}

/** What a live message should show now. */
export interface Redraw extends LivePost {
  /** Null leaves the message as it is. */
  readonly message: Message | null;
  /** What to post if there is no message to edit. Null if that is not worth a new one. */
  readonly replacement: Message | null;
  /** Runs if the redraw fails. True means that it has planned another try, so the usual rules do not apply. */
  planRetry?(error: unknown): Promise<boolean>;
}

export interface PublisherParts {
  readonly club: Club;
  readonly renderOptions: RenderOptionsProvider;
  readonly log: Logger;
  readonly messages: PostMessages;
  wakeScheduler(): void;
}

/** A redraw has no interaction token, so the earlier entry's is kept if the message is the same. */
function merged(earlier: ShownVersion | undefined, later: ShownVersion): ShownVersion {
  return earlier?.messageId === later.messageId ? { ...earlier, ...later } : later;
}

/** Keeps live messages in sync with the database, by interaction token or through the channel. */
export class Publisher {
  private readonly shown = new Map(POST_KINDS.map((kind) => [kind, new Map<string, ShownVersion>()]));
  private readonly refusedAt = new Map<string, number>();

  constructor(private readonly parts: PublisherParts) {}

  /**
   * Records that a reply showed this post. If it was in another message, that one becomes the live message.
   */
  async recordReply(
    live: LivePost,
    { channelId, canPost, hasSendPermission, canEdit }: Place,
    { messageId, token }: Delivery,
  ): Promise<void> {
    const { club } = this.parts;
    const { kind, post, onShown } = live;
    const access = { token, tokenExpiresAt: club.now() + TOKEN_LIFE };
    if (messageId !== post.messageId) {
      const moved = { channelId, messageId, canPost, ...access };
      await moveMessage(club, kind, post.id, moved);
      this.pointTo(live, { ...post, ...moved });
      if (messageId) await live.onMoved?.(club, messageId);
    } else if (hasSendPermission && !post.canPost) await updatePost(club, kind, post.id, { canPost: true });
    await onShown?.(club);
    this.noteShown(kind, {
      id: post.id,
      version: post.version,
      messageId,
      delivered: true,
      canEdit,
      ...access,
    });
  }

  /** For a change that no reply has shown. */
  async requestRedraw({ kind, post }: LivePost): Promise<void> {
    await markRedrawDue(this.parts.club, kind, post.id);
    this.parts.wakeScheduler();
  }

  /** Saves which versions have been shown, many in one statement. What cannot be saved waits for the next flush. */
  async flush(): Promise<void> {
    for (const [kind, shown] of this.shown) {
      let unsaved = [...shown.values()];
      shown.clear();
      try {
        if (unsaved.length > 0) unsaved = await markShown(this.parts.club, kind, unsaved);
      } finally {
        for (const entry of unsaved) shown.set(entry.id, merged(entry, shown.get(entry.id) ?? entry));
      }
    }
  }

  /** Edits by the last interaction's token, else through the channel, else posts a new message. */
  async redraw(request: Redraw): Promise<void> {
    const { club, log } = this.parts;
    const { kind, post, message, awaited = false } = request;
    const { id } = post;
    // With no message to click on, only a retry can find out that a missing permission is back.
    const isFirstBoard = awaited && !post.messageId;
    if (isFirstBoard && this.wasJustRefused(post.channelId))
      return redrawLater(club, kind, post, { awaited });
    let shownIn: string | null = null;
    let lostAccess = false;
    try {
      if (message) shownIn = await this.show(request, message);
      if (shownIn) await request.onShown?.(club);
    } catch (error) {
      log.warn({ err: error, kind, id }, "A message could not be redrawn");
      await noteRefusal(club, post, "board", error);
      if (await request.planRetry?.(error)) return;
      if (isFirstBoard && isPermanent(error)) this.refusedAt.set(post.channelId, club.now());
      if (isFirstBoard || !isPermanent(error)) return redrawLater(club, kind, post, { awaited });
      await updatePost(club, kind, id, { canPost: false });
      lostAccess = true;
    }
    const messageId = shownIn ?? post.messageId;
    this.noteShown(kind, {
      id,
      version: post.version,
      messageId,
      delivered: shownIn !== null,
      ...(lostAccess && { canEdit: false }),
    });
  }

  /** Whether anything is waiting for `flush`. */
  hasUnsaved(): boolean {
    return [...this.shown.values()].some(({ size }) => size > 0);
  }

  private wasJustRefused(channelId: string): boolean {
    const now = this.parts.club.now();
    for (const [key, at] of this.refusedAt)
      if (Math.abs(now - at) >= AFTER_REFUSAL) this.refusedAt.delete(key);
    return this.refusedAt.has(channelId);
  }

  private noteShown(kind: PostKind, shown: ShownVersion): void {
    const batch = this.shown.get(kind);
    batch?.set(shown.id, merged(batch.get(shown.id), shown));
  }

  /** The old message's buttons still work, so nothing waits for this edit, and it may fail. */
  private pointTo({ post, movedView, onMoveFailed }: LivePost, to: Post): void {
    const { club, log, messages, renderOptions } = this.parts;
    if (!movedView || !post.messageId) return;
    messages
      .edit(post, movedView(renderOptions.forAudience(post), to))
      .catch((error) => (isPermanent(error) ? Promise.reject(error) : onMoveFailed?.(club)))
      .catch((error) => log.debug({ err: error }, "An old board stays"));
  }

  /** Returns the id of the message that now shows the post, or null if none does. */
  private async show(request: Redraw, message: Message): Promise<string | null> {
    const { post } = request;
    const outcome = await this.parts.messages.edit(post, message);
    if (outcome === "edited") return post.messageId;
    const messageId = await this.postReplacement(request);
    if (messageId) await request.onMoved?.(this.parts.club, messageId);
    // The new message has reopened the thread, so the old one can now be edited.
    if (messageId && outcome === "archived") this.pointTo(request, { ...post, messageId });
    return messageId;
  }

  /** Returns the new message's id, or null if none may be posted. */
  private async postReplacement({ kind, post, replacement }: Redraw): Promise<string | null> {
    if (!replacement || !post.canPost) return null;
    const { club, messages } = this.parts;
    const key = `${kind} ${post.id} ${post.messageId} ${post.version}`;
    const messageId = await messages.send(post, replacement, key);
    await moveMessage(club, kind, post.id, {
      channelId: post.channelId,
      messageId,
      token: null,
      tokenExpiresAt: null,
    });
    await clearTrouble(club, post, "board");
    return messageId;
  }
}
