import { RESTJSONErrorCodes as Codes, type REST, Routes } from "discord.js";
import type { Logger } from "pino";
import { loadChallenge } from "../../club/challenges/record.js";
import { type Club, MINUTE, type Place } from "../../club/club.js";
import { type GameRecord, loadGame } from "../../club/games/record.js";
import { boardPosted } from "../../club/games/start.js";
import {
  type Drawn,
  markDrawn,
  moveMessage,
  POST_KINDS,
  type Post,
  type PostKind,
  recordThread,
  redrawLater,
  redrawNow,
  updatePost,
} from "../../club/posts.js";
import { loadTournament, markAnnounced } from "../../club/tournaments/record.js";
import { challengeView } from "../features/challenges/views.js";
import { gameView, gameViewWithPings, movedView } from "../features/games/views.js";
import { podiumView, tournamentView } from "../features/tournaments/views.js";
import { type Message, toRequest } from "../ui/message.js";
import { versus } from "../ui/names.js";
import type { RenderOptionsProvider } from "../ui/render-options.js";
import { type Channels, codeOf, isFinal } from "./channels.js";
import { PrivateBoards } from "./private-boards.js";

/** A minute short of the truth, for slow requests and skewed clocks. */
const TOKEN_LIFE = 14 * MINUTE;

export interface PublisherParts {
  readonly club: Club;
  readonly renderOptions: RenderOptionsProvider;
  readonly channels: Channels;
  readonly log: Logger;
  /** For interaction tokens. */
  readonly rest: REST;
  applicationId(): string;
  wake(): void;
}

interface Drawing extends LivePost {
  readonly message: Message | null;
  /** What to post if there is no message to edit. Null if that is not worth a new one. */
  readonly anew: Message | null;
  posted?(): Promise<void>;
  afterwards?(): Promise<void>;
}

/** A redraw brings no token of its own, so the earlier one is kept. */
function merged(earlier: Drawn | undefined, later: Drawn): Drawn {
  return earlier?.messageId === later.messageId ? { ...earlier, ...later } : later;
}

/** Keeps live messages equal to the database, by whatever means Discord still allows. */
export class Publisher {
  private readonly drawn = new Map(POST_KINDS.map((kind) => [kind, new Map<string, Drawn>()]));

  readonly privateBoards: PrivateBoards;

  constructor(private readonly parts: PublisherParts) {
    this.privateBoards = new PrivateBoards(parts.rest, parts.applicationId);
  }

  /** An answer has shown this. If it did so in another message, that is the live one from now on. */
  async shown(
    { kind, post }: LivePost,
    { channelId, canPost, maySend }: Place,
    { messageId, token }: Delivery,
  ): Promise<void> {
    const { club } = this.parts;
    const access = token ? { token, tokenExpiresAt: club.now() + TOKEN_LIFE } : undefined;
    if (messageId !== post.messageId) {
      const moved = { channelId, messageId, canPost, token: null, tokenExpiresAt: null, ...access };
      await moveMessage(club, kind, post.id, moved);
      if (kind === "game" && post.messageId) this.retire(post as GameRecord, { ...post, ...moved });
    } else if (maySend && !post.canPost) await updatePost(club, kind, post.id, { canPost: true });
    this.note(kind, { id: post.id, version: post.version, messageId, ...access });
  }

  /** For a change that no answer has shown. */
  async requestRedraw({ kind, post }: LivePost): Promise<void> {
    await redrawNow(this.parts.club, kind, post.id);
    this.parts.wake();
  }

  /** Writes down what has been shown, many moves in one statement. What is not written waits for the next time. */
  async flush(): Promise<void> {
    for (const [kind, drawn] of this.drawn) {
      let unwritten = [...drawn.values()];
      drawn.clear();
      try {
        if (unwritten.length > 0) unwritten = await markDrawn(this.parts.club, kind, unwritten);
      } finally {
        for (const entry of unwritten) drawn.set(entry.id, merged(entry, drawn.get(entry.id) ?? entry));
      }
    }
  }

  async redraw(kind: PostKind, id: string): Promise<void> {
    const { club, log } = this.parts;
    const drawing = await this.drawingOf(kind, id);
    if (!drawing) return;
    const { post, message } = drawing;
    let { messageId } = post;
    try {
      if (message && !(await this.edit(post, message))) messageId = await this.postAnew(drawing);
      await drawing.afterwards?.();
    } catch (error) {
      log.warn({ err: error, kind, id }, "A message could not be redrawn");
      if (!isFinal(error)) return redrawLater(club, kind, post);
      await updatePost(club, kind, id, { canPost: false });
    }
    this.note(kind, { id, version: post.version, messageId });
  }

  private note(kind: PostKind, drawn: Drawn): void {
    const batch = this.drawn.get(kind);
    batch?.set(drawn.id, merged(batch.get(drawn.id), drawn));
  }

  /** False if there is no message that can be edited. */
  private async edit(post: Post, message: Message): Promise<boolean> {
    const { club, rest, channels, applicationId } = this.parts;
    if (post.token && (post.tokenExpiresAt ?? 0) > club.now()) {
      try {
        await rest.patch(Routes.webhookMessage(applicationId(), post.token), {
          ...toRequest(message),
          auth: false,
        });
        return true;
      } catch (error) {
        if (!isFinal(error)) throw error;
      }
    }
    if (!post.canPost || !post.messageId) return false;
    try {
      await channels.edit(post.channelId, post.messageId, message);
      return true;
    } catch (error) {
      // A new message also reopens an archived thread. Without the channel or a permission, it would fail too.
      const hopeless: unknown[] = [
        Codes.UnknownChannel,
        Codes.MissingAccess,
        Codes.MissingPermissions,
        Codes.ThreadLocked,
      ];
      if (!isFinal(error) || hopeless.includes(codeOf(error))) throw error;
      return false;
    }
  }

  /** Returns the live message, whether or not there is a new one. */
  private async postAnew({ kind, post, anew, posted }: Drawing): Promise<string | null> {
    if (!anew || !post.canPost) return post.messageId;
    const { club, channels } = this.parts;
    const messageId = await channels.send(
      post.channelId,
      anew,
      `${kind} ${post.id} ${post.messageId} ${post.version}`,
    );
    await moveMessage(club, kind, post.id, {
      channelId: post.channelId,
      messageId,
      token: null,
      tokenExpiresAt: null,
    });
    await posted?.();
    return messageId;
  }

  /** The old copy's buttons would still work, so it does not matter if this fails. */
  private retire(old: GameRecord, now: Post): void {
    const { renderOptions, log } = this.parts;
    this.edit(old, movedView(renderOptions.of(old), now)).catch((error) =>
      log.debug({ err: error }, "An old board stays"),
    );
  }

  private async drawingOf(kind: PostKind, id: string): Promise<Drawing | null> {
    const { club, renderOptions } = this.parts;
    if (kind === "game") return this.gameDrawing(id);
    if (kind === "tournament") return this.tournamentDrawing(id);
    const post = await loadChallenge(club.db, id);
    if (!post) return null;
    // An accepted challenge's message is the board's, unless the board has a thread.
    const taken = post.state === "accepted";
    const game = taken && post.threaded ? await loadGame(club.db, id) : null;
    const ownMessage = !taken || game?.needsThread || game?.channelId === post.messageId;
    const message = ownMessage ? challengeView(renderOptions.of(post), post) : null;
    return { kind, post, message, anew: post.state === "open" ? message : null };
  }

  private async tournamentDrawing(id: string): Promise<Drawing | null> {
    const { club, renderOptions, channels } = this.parts;
    const post = await loadTournament(club.db, id);
    if (!post) return null;
    const message = tournamentView(renderOptions.of(post), post);
    // By the end the live message is far above the last board, and its edit notifies nobody.
    const afterwards = async (): Promise<void> => {
      if (post.state !== "finished" || post.announced || !post.canPost) return;
      await channels.send(post.channelId, podiumView(renderOptions.of(post), post), `podium ${id}`);
      await markAnnounced(club, id);
    };
    return {
      kind: "tournament",
      post,
      message,
      anew: post.state === "cancelled" ? null : message,
      afterwards,
    };
  }

  private async gameDrawing(id: string): Promise<Drawing | null> {
    const { club, renderOptions, channels } = this.parts;
    const post = await loadGame(club.db, id);
    if (!post) return null;
    const render = renderOptions.of(post);
    if (post.needsThread) {
      // If there can be no thread, whatever the reason, the game is played in the channel.
      const threadId = await channels
        .openThread(post.channelId, post.messageId, versus(render, post))
        .catch(() => null);
      await recordThread(club, id, threadId);
      return this.gameDrawing(id);
    }
    const message = gameView(render, post);
    const anew = post.messageId === null && post.endedAt === null ? gameViewWithPings(render, post) : message;
    return {
      kind: "game",
      post,
      message,
      anew,
      posted: () => boardPosted(club, post),
      afterwards: () => this.privateBoards.update(post),
    };
  }
}

/** A game, a challenge or a tournament, as far as its message is concerned. */
export interface LivePost {
  readonly kind: PostKind;
  readonly post: Post;
}

export interface Delivery {
  readonly messageId: string | null;
  /** Set if this token's "@original" is that message. */
  readonly token: string | null;
}
