import { createHash } from "node:crypto";
import type { Logger } from "pino";
import { type Club, inTransaction, type Place } from "../../club/club.js";
import { type AwaitedTurn, boardMissed, boardsArrived } from "../../club/games/pauses.js";
import { type KeptMessage, type Location, loadMessage, moveMessage } from "../../club/messages/messages.js";
import type { Shown } from "../../club/messages/outcomes.js";
import {
  earliest,
  forgetUnchanged,
  hurryMessages,
  markMissed,
  markShown,
  retryAt,
} from "../../club/messages/outcomes.js";
import { queueNotices } from "../../club/notifications/outbox.js";
import { clearTrouble } from "../../club/servers/troubles.js";
import { parseSubject } from "../../club/subjects.js";
import { type Editor, missOf, whatIsMissing } from "./editor.js";
import type { DrawRequest, LiveMessage, Miss, Redraw, Showing } from "./redraw.js";
import { TOKEN_LIFE, TOKEN_MARGIN } from "./tokens.js";
import { noteRefusal } from "./troubles.js";

/** Where a reply ended up. */
export interface Delivery {
  readonly messageId: string | null;
  /** The interaction token that can edit the reply. */
  readonly token: string;
}

export interface PublisherParts {
  readonly club: Club;
  readonly log: Logger;
  readonly editor: Editor;
  /** Asks the message's feature what it should show. Null means that its subject no longer exists. */
  draw(request: DrawRequest): Promise<Redraw | null>;
  wakeScheduler(): void;
}

type Entry = Shown & { readonly turn: AwaitedTurn | undefined };

const MISSES = {
  ...({ failed: "failed", refused: "refused", gone: "gone" } as const),
  ...({ "out-of-reach": "gone", "bot-removed": "refused", "channel-resting": "refused" } as const),
};
type Outcome = keyof typeof MISSES | "shown";

/** Combines two entries for one message. A redraw's entry has no token, so that of an earlier reply is kept. */
function merged(earlier: Entry | undefined, later: Entry): Entry {
  return earlier?.messageId === later.messageId ? { ...earlier, ...later } : later;
}

/** Keeps messages up to date: it records what replies have shown, and redraws the messages that no reply has updated. */
export class Publisher {
  // What replies and redraws have shown since the last flush. The one that Discord accepted last wins.
  private readonly shown = new Map<string, Entry>();
  private readonly hurried = new Set<string>();

  constructor(private readonly parts: PublisherParts) {}

  /** Records that a reply showed a subject. If it was in another message, that one becomes the live message. */
  async recordReply(
    live: LiveMessage,
    place: Place,
    { messageId, token }: Delivery,
    drawnAt: number,
  ): Promise<void> {
    const { subject: id, messageVersion: version, turn, isPrivate } = live;
    const { stamp: shown = null, againAt = null } = live.tick?.(drawnAt) ?? {};
    const tokenExpiresAt = this.parts.club.now() + TOKEN_LIFE;
    const [canPost, canEdit] = [place.canPost && !isPrivate, place.canEdit && !isPrivate];
    if (messageId !== live.messageId)
      await this.move(id, { channelId: place.channelId, messageId, canPost, token, tokenExpiresAt }, live);
    const dueAt = earliest(againAt, canEdit || isPrivate ? null : tokenExpiresAt);
    const regained = canPost && place.hasSendPermission ? true : undefined;
    this.note({
      id,
      messageId,
      version,
      shown,
      turn,
      dueAt,
      quietUntil: null,
      token,
      tokenExpiresAt,
      canEdit,
      canPost: regained,
    });
  }

  /** Has a subject's messages redrawn at once, for a change that no reply is going to show. */
  hurry(subject: string): void {
    this.hurried.add(subject);
    this.parts.wakeScheduler();
  }

  /** Saves what has been shown, many messages in one statement. What cannot be saved waits for the next flush. */
  async flush(): Promise<void> {
    const { club } = this.parts;
    let [entries, subjects] = [[...this.shown.values()], [...this.hurried]];
    this.shown.clear();
    this.hurried.clear();
    try {
      // Clocks are started before the boards are marked, so a crash in between repeats an edit but stops no clock.
      const turns = entries.flatMap(({ turn }) => turn ?? []);
      // A reply leaves its subject's other messages to be redrawn. Its own message may be stale again because of a
      // newer click, whose reply is on its way, so that one waits unless `hurry` was called.
      const replied = entries.flatMap(({ id, token }) => (token && !subjects.includes(id) ? id : []));
      subjects = [...subjects, ...replied];
      const lockedGames = await boardsArrived(club, turns);
      const isGameLocked = ({ turn }: Entry): boolean => turn !== undefined && lockedGames.includes(turn.id);
      const ready = entries.filter((entry) => !isGameLocked(entry));
      const locked = await markShown(club, ready);
      entries = entries.filter((entry) => isGameLocked(entry) || locked.includes(entry.id));
      subjects = await hurryMessages(club, subjects, replied);
    } finally {
      for (const entry of entries) this.shown.set(entry.id, merged(entry, this.shown.get(entry.id) ?? entry));
      for (const subject of subjects) this.hurried.add(subject);
    }
  }

  /** Whether anything is waiting for `flush`. */
  hasUnsaved(): boolean {
    return this.shown.size + this.hurried.size > 0;
  }

  /** Brings one message up to date, or records why it could not be and when to try again. */
  async redraw(id: string): Promise<void> {
    const { club, log, draw } = this.parts;
    const stored = await loadMessage(club.db, id);
    if (!stored) return;
    const expiredFor = stored.token && !stored.canEdit ? club.now() - (stored.tokenExpiresAt ?? 0) : -1;
    const expiring = expiredFor >= 0 && expiredFor < TOKEN_MARGIN;
    const redraw = await draw({ kept: stored, id: parseSubject(stored.subject).id, expiring });
    if (!redraw) return forgetUnchanged(club.db, stored);
    const kept = redraw.kept ?? stored;

    let outcome: Outcome;
    let error: unknown;
    try {
      outcome = await this.show(kept, redraw, expiring);
    } catch (thrown) {
      error = thrown;
      outcome = missOf(error);
      // People may delete messages, so that is no cause for a warning.
      log[outcome === "gone" ? "info" : "warn"](
        { err: error, view: kept.view, subject: kept.subject },
        "A message could not be redrawn",
      );
      if (redraw.trouble && whatIsMissing(error) !== "forum")
        await noteRefusal(club, kept, redraw.trouble, error);
    }
    const miss = outcome === "shown" ? null : await this.recordMiss(kept, redraw, outcome);
    if (redraw.turn && (miss || redraw.last)) await boardMissed(club, redraw.turn);
    const missing = whatIsMissing(error);
    if (missing) await redraw.onDeleted?.(missing);
    await redraw.after?.(miss, error);
  }

  private async show(kept: KeptMessage, redraw: Redraw, expiring: boolean): Promise<Outcome> {
    const { club, editor } = this.parts;
    const { id, channelId, canPost, canEdit, token, tokenExpiresAt } = kept;
    const {
      draw,
      version,
      stamp: current = String(version),
      posts = false,
      last,
      gapMs,
      againAt = null,
    } = redraw;
    const unsaved = this.shown.get(id);
    let { messageId, shown } = unsaved?.messageId === kept.messageId ? unsaved : kept;

    if (draw && (version === undefined || last || shown !== current)) {
      const message = await draw();
      const stamp =
        version === undefined
          ? createHash("sha1").update(JSON.stringify(message)).digest("hex")
          : last
            ? `${version} last`
            : current;
      if (stamp !== shown) {
        const placed = await editor.place(kept, message, {
          replacement: posts === true ? message : posts || null,
          replacesDeleted: !redraw.onDeleted,
          expiring,
        });
        if (typeof placed === "string") return placed;
        [messageId, shown] = [placed.messageId, stamp];
        // An edit that only the clock has caused may have crossed a move, and covered up its reply.
        if (!kept.stale) this.hurried.add(kept.subject);
        if (messageId !== kept.messageId) {
          const to = { channelId, messageId, canPost, token: null, tokenExpiresAt: null };
          await this.move(id, to, placed.oldIsGone ? { ...redraw, former: undefined } : redraw);
          if (redraw.trouble) await clearTrouble(club, kept, redraw.trouble);
        }
      }
    }
    // A reply may have put another message in this one's place meanwhile, and then its entry is the one to save.
    const isReplaced = messageId === kept.messageId && (this.shown.get(id) ?? kept).messageId !== messageId;
    if (last && redraw.disposable) await forgetUnchanged(club.db, kept);
    else if (!isReplaced) {
      const now = club.now();
      const expiresAt = token && !canEdit && tokenExpiresAt && tokenExpiresAt > now ? tokenExpiresAt : null;
      const dueAt = earliest(last ? null : againAt, expiresAt);
      const turn = last ? undefined : redraw.turn;
      this.note({
        id,
        messageId,
        shown,
        version: version ?? kept.version,
        turn,
        dueAt,
        quietUntil: gapMs ? now + gapMs : null,
      });
    }
    return "shown";
  }

  private async recordMiss(
    kept: KeptMessage,
    redraw: Redraw,
    outcome: Exclude<Outcome, "shown">,
  ): Promise<Miss> {
    const { db, now } = this.parts.club;
    const { persistent, disposable, version = kept.version } = redraw;
    const miss = MISSES[outcome];
    const retries =
      miss === "failed" || (miss === "refused" && (persistent || outcome === "channel-resting"));
    const dueAt = retries && outcome !== "bot-removed" ? retryAt(kept, miss, redraw, now()) : null;
    const closes = !persistent && (outcome === "refused" || outcome === "gone");
    if (disposable && dueAt === null && outcome !== "bot-removed") await forgetUnchanged(db, kept);
    else
      await markMissed(db, kept, version, {
        dueAt,
        failures: kept.failures + 1,
        refused: miss === "refused",
        ...(miss === "refused" && { quietUntil: dueAt }),
        ...(closes && { canPost: false, canEdit: false }),
      });
    return miss;
  }

  private async move(
    id: string,
    to: Location,
    { former, onMoved, notices = [] }: Showing & Pick<Redraw, "notices">,
  ): Promise<void> {
    const { club, wakeScheduler } = this.parts;
    const moved = await (notices.length === 0
      ? moveMessage(club, id, to, former)
      : inTransaction(club, async (club, tx) => {
          const placed = await moveMessage(club, id, to, former);
          await queueNotices(tx, notices, club.now());
          return placed;
        }));
    if (moved) await onMoved?.(club, moved);
    if (former || notices.length > 0) wakeScheduler();
  }

  private note(entry: Entry): void {
    this.shown.set(entry.id, merged(this.shown.get(entry.id), entry));
  }
}
