import type { Logger } from "pino";
import type { Club } from "../../club/club.js";
import { type Claim, reschedule } from "../../club/jobs/job.js";
import { stopDirectAlerts } from "../../club/notifications/direct-messages.js";
import { type Mailing, nextMailing, type Way } from "../../club/notifications/mailings.js";
import type { Notice } from "../../club/notifications/outbox.js";
import {
  changeNotices,
  dropNotices,
  loadNotice,
  nextTryAt,
  queuedWith,
} from "../../club/notifications/outbox.js";
import { DAY } from "../../pairing/clock.js";
import type { Notifier, SentMessage } from "./notifier.js";
import type { Tokens } from "./tokens.js";
import type { NoticeRoute, Topic } from "./topic.js";

export interface RouterParts {
  readonly club: Club;
  readonly log: Logger;
  readonly notifier: Notifier;
  readonly tokens: Tokens;
  /** Asks the feature that owns the notice. Null means that its subject no longer exists. */
  topicOf(notice: Notice): Promise<Topic | null>;
}

function isWanted({ name, alerts }: Notice, { insists, quiet }: NoticeRoute): boolean {
  return insists ? name !== null || Boolean(quiet) : name !== null && alerts !== "none";
}

function wayOf({ alerts, direct }: Notice, { quiet }: NoticeRoute): Way {
  if (quiet) return "quiet";
  return direct === "next" || (alerts === "dm" && direct === null) ? "dm" : "ping";
}

/**
 * Sends the outbox's notices. It tries, in order: a DM if the person prefers those, the route's channels, a private
 * follow-up by the route's token, and a DM after all if the notice is urgent.
 */
export class Router {
  constructor(private readonly parts: RouterParts) {}

  /** Tries to send one message. If that leaves the claimed notice unsent, the notice stays due. */
  async run(claim: Claim): Promise<void> {
    const { club, notifier, topicOf } = this.parts;
    const claimed = await loadNotice(club.db, claim.id);
    if (!claimed) return;
    const topic = await topicOf(claimed);
    if (!topic?.stillTrue(claimed)) {
      if (claimed.sent) await notifier.remove(claimed.sent);
      return dropNotices(club.db, [claimed]);
    }
    if (topic.holdUntil !== undefined) {
      // When it is next needed, it starts afresh with every way to try.
      if (claimed.failingSince !== null)
        await changeNotices(club.db, [claimed], { direct: null, failingSince: null });
      return reschedule(club.db, claim, topic.holdUntil);
    }
    // A sent notice is only waiting to be taken down. A change of its subject makes it due again.
    if (claimed.sentAt !== null && !topic.route(claimed).repeats) return reschedule(club.db, claim, null);

    const queued = topic.toldTogether ? await queuedWith(club, claimed) : [claimed];
    const wanted = queued.filter(
      (notice) => topic.stillTrue(notice) && isWanted(notice, topic.route(notice)),
    );
    await dropNotices(
      club.db,
      queued.filter((notice) => !wanted.includes(notice)),
    );
    const mailing = nextMailing(
      wanted,
      (notice) => wayOf(notice, topic.route(notice)),
      topic.toldTogether ?? [],
    );
    if (mailing) await this.deliver(topic, mailing);
    if (!mailing?.notices.some(({ id }) => id === claim.id)) await reschedule(club.db, claim, club.now());
  }

  private async deliver(topic: Topic, mailing: Mailing): Promise<void> {
    const { club, log } = this.parts;
    const { notices, way } = mailing;
    const [first] = notices;
    const route = { ...topic.route(first), urgent: notices.some((notice) => topic.route(notice).urgent) };
    const tryAgain = (direct: Notice["direct"]): Promise<void> =>
      changeNotices(club.db, notices, { direct, dueAt: club.now() });

    let sent: SentMessage | "privately" | null;
    try {
      sent = await this.send(topic, route, mailing);
    } catch (error) {
      log.warn({ err: error, subject: first.subject, kind: first.kind }, "A notice could not be sent");
      return this.tryLater(route, mailing, {});
    }
    if (sent) {
      await topic.onSent?.(mailing);
      return this.finish(route, mailing, sent === "privately" ? null : sent);
    }
    if (way === "dm" && first.direct === null) {
      await stopDirectAlerts(club, first.playerId);
      return tryAgain("closed");
    }
    if (way === "ping" && route.urgent && first.direct === null) return tryAgain("next");
    if (!route.waitsForChannel) return this.finish(route, mailing, null);
    return this.tryLater(route, mailing, { direct: route.retriesDm ? null : "closed" });
  }

  /** Null if Discord permanently refused every way that was tried. */
  private async send(
    topic: Topic,
    { channels, token }: NoticeRoute,
    mailing: Mailing,
  ): Promise<SentMessage | "privately" | null> {
    const { notifier, tokens } = this.parts;
    const message = topic.view(mailing);
    const key = mailing.notices.map(({ id, sentAt }) => `${id} ${sentAt}`).join();
    if (mailing.way === "dm") return notifier.toPerson(mailing.notices[0].playerId, message, key);
    for (const site of channels) {
      const sent = await notifier.toChannel(site, message, key);
      if (sent) return sent;
      await topic.onChannelRefused?.();
    }
    return token && (await tokens.followUp(token, message)) ? "privately" : null;
  }

  private tryLater(route: NoticeRoute, mailing: Mailing, change: Partial<Notice>): Promise<void> {
    const { db, now } = this.parts.club;
    const failingSince = Math.max(...mailing.notices.map((notice) => notice.failingSince ?? now()));
    if (now() - failingSince >= (route.patienceMs ?? DAY)) return this.finish(route, mailing, null);
    return changeNotices(db, mailing.notices, {
      ...change,
      failingSince,
      dueAt: nextTryAt(failingSince, now()),
    });
  }

  private finish(
    { takenDown, repeats }: NoticeRoute,
    { notices }: Mailing,
    sent: SentMessage | null,
  ): Promise<void> {
    const { db, now } = this.parts.club;
    if (!takenDown && !repeats) return dropNotices(db, notices);
    // The notice is due once more, because its subject may have changed while it was being sent.
    return changeNotices(db, notices, {
      sentAt: now(),
      sent: takenDown ? sent : null,
      dueAt: now(),
      direct: null,
      failingSince: null,
    });
  }
}
