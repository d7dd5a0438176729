import type { Logger } from "pino";
import type { Club } from "../../club/club.js";
import { type Claim, reschedule } from "../../club/jobs/job.js";
import { stopDirectAlerts } from "../../club/notifications/direct-messages.js";
import { type Mailing, nextMailing, type Way } from "../../club/notifications/mailings.js";
import type { Notice } from "../../club/notifications/outbox.js";
import {
  changeNotices,
  dropNotices,
  isWithdrawn,
  loadNotice,
  nextTryAt,
  queuedWith,
  sharesMessage,
} from "../../club/notifications/outbox.js";
import { allowedFrom, countPings } from "../../club/notifications/pings.js";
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

function isTrue(topic: Topic, notice: Notice): boolean {
  return !isWithdrawn(notice) && topic.stillTrue(notice);
}

function wantsAlerts({ name, alerts }: Notice): boolean {
  return name !== null && alerts !== "none";
}

/** Only somebody who has chosen DMs ever gets one, as Discord's policy demands. */
function wayOf(notice: Notice, { quiet, direct }: NoticeRoute): Way {
  if (quiet || !wantsAlerts(notice)) return "quiet";
  return direct || notice.alerts === "dm" ? "dm" : "ping";
}

/**
 * Sends the outbox's notices. It tries, in order: a DM if the person has chosen those, the route's channels, and a
 * private follow-up by the route's token.
 */
export class Router {
  constructor(private readonly parts: RouterParts) {}

  /** Tries to send one message. If that leaves the claimed notice unsent, the notice stays due. */
  async run(claim: Claim): Promise<void> {
    const { club, notifier, topicOf } = this.parts;
    const claimed = await loadNotice(club.db, claim.id);
    if (!claimed) return;
    const topic = await topicOf(claimed);
    if (!topic || !isTrue(topic, claimed)) {
      if (claimed.sent && !(await sharesMessage(club.db, claimed))) await notifier.remove(claimed.sent);
      return dropNotices(club.db, [claimed]);
    }
    // A sent notice is only waiting to be taken down. Most changes of its subject make it due sooner.
    if (claimed.sentAt !== null && !topic.route(claimed).repeats)
      return reschedule(club.db, claim, club.now() + DAY);
    if (topic.holdUntil !== undefined) {
      // When it is next needed, it starts afresh.
      if (claimed.failingSince !== null) await changeNotices(club.db, [claimed], { failingSince: null });
      return reschedule(club.db, claim, topic.holdUntil);
    }

    const queued = topic.toldTogether ? await queuedWith(club, claimed) : [claimed];
    const mailing = nextMailing(
      await this.admit(topic, queued),
      (notice) => wayOf(notice, topic.route(notice)),
      topic.toldTogether ?? [],
    );
    if (mailing) await this.deliver(topic, mailing);
    if (!mailing?.notices.some(({ id }) => id === claim.id)) await reschedule(club.db, claim, club.now());
  }

  /** Returns the notices to send now. It drops the untrue and the unwanted, and puts off those past the ping limit. */
  private async admit(topic: Topic, queued: readonly Notice[]): Promise<Notice[]> {
    const { db, now } = this.parts.club;
    const wanted = queued.filter(
      (notice) => isTrue(topic, notice) && (wantsAlerts(notice) || topic.route(notice).postedAnyway),
    );
    const caused = wanted.filter(({ causedBy }) => causedBy !== null);
    const times = await allowedFrom(db, caused, topic.betweenStrangers);
    const timeOf = (notice: Notice): number | null | undefined =>
      caused.includes(notice) ? times[caused.indexOf(notice)] : wanted.includes(notice) ? 0 : null;
    await dropNotices(
      db,
      queued.filter((notice) => timeOf(notice) === null),
    );
    for (const dueAt of new Set(times.filter((time) => time !== null && time > now())))
      await changeNotices(
        db,
        caused.filter((notice) => timeOf(notice) === dueAt),
        { dueAt },
      );
    return wanted.filter((notice) => (timeOf(notice) ?? Infinity) <= now());
  }

  private async deliver(topic: Topic, mailing: Mailing): Promise<void> {
    const { club, log } = this.parts;
    const { notices, way } = mailing;
    const [first] = notices;
    const route = topic.route(first);

    let sent: SentMessage | "privately" | null;
    try {
      sent = await this.send(topic, route, mailing);
    } catch (error) {
      log.warn({ err: error, subject: first.subject, kind: first.kind }, "A notice could not be sent");
      return this.tryLater(route, mailing);
    }
    if (sent) {
      await countPings(club, notices);
      await topic.onSent?.(mailing);
      return this.finish(route, mailing, sent === "privately" ? null : sent);
    }
    if (route.direct) await topic.onDirectRefused?.();
    else if (way === "dm") {
      await stopDirectAlerts(club, first.playerId);
      return changeNotices(club.db, notices, { dueAt: club.now() });
    }
    return route.waitsForChannel ? this.tryLater(route, mailing) : this.finish(route, mailing, null);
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

  private tryLater(route: NoticeRoute, mailing: Mailing): Promise<void> {
    const { db, now } = this.parts.club;
    const failingSince = Math.max(...mailing.notices.map((notice) => notice.failingSince ?? now()));
    if (now() - failingSince >= (route.patienceMs ?? DAY)) return this.finish(route, mailing, null);
    return changeNotices(db, mailing.notices, { failingSince, dueAt: nextTryAt(failingSince, now()) });
  }

  private finish(
    { takenDown, repeats }: NoticeRoute,
    { notices }: Mailing,
    sent: SentMessage | null,
  ): Promise<void> {
    const { db, now } = this.parts.club;
    if (!(takenDown && sent) && !repeats) return dropNotices(db, notices);
    // The notice is due once more, because its subject may have changed while it was being sent.
    return changeNotices(db, notices, {
      sentAt: now(),
      sent: takenDown ? sent : null,
      dueAt: now(),
      failingSince: null,
    });
  }
}
