// What a feature tells the router about the notices of one subject.

import type { Mailing } from "../../club/notifications/mailings.js";
import type { Notice } from "../../club/notifications/outbox.js";
import type { TroubleSite } from "../../club/servers/troubles.js";
import type { Message } from "../ui/message.js";

/** Where a notice may go, besides a DM to somebody who has chosen those. */
export interface NoticeRoute {
  /** The channels to post in. They are tried in order until one accepts. */
  readonly channels: readonly TroubleSite[];
  /** The token of one of the person's interactions, for a private message if no channel takes the notice. */
  readonly token?: string | null;
  /** Whether the notice is posted, without a ping, even for somebody who wants no alerts. */
  readonly postedAnyway?: boolean;
  /** Whether the notice is posted in the channel without a ping, and never sent by DM. */
  readonly quiet?: boolean;
  /** Whether the person has asked for this notice by DM. It then goes no other way. */
  readonly direct?: boolean;
  /** Whether the notice is retried after every way has been refused. Other failures are always retried. */
  readonly waitsForChannel?: boolean;
  /** How long a failing notice is retried. The default is a day. */
  readonly patienceMs?: number;
  /** Whether its message is deleted once the notice is no longer true. */
  readonly takenDown?: boolean;
  /** Whether the notice stays in the outbox after it is sent, to be sent again when `holdUntil` allows. */
  readonly repeats?: boolean;
}

export interface Topic {
  /** A notice that is no longer true is dropped. */
  stillTrue(notice: Notice): boolean;
  /** Holds the notice back until this time, or if null, until it is queued again. Left out, it is sent now. */
  readonly holdUntil?: number | null;
  route(notice: Notice): NoticeRoute;
  /** Set if one message may serve several people. It lists the kinds that are combined in one person's message. */
  readonly toldTogether?: readonly string[];
  /** True if the person must not learn who caused the notice. */
  readonly betweenStrangers?: boolean;
  view(mailing: Mailing): Message;
  onSent?(mailing: Mailing): Promise<unknown>;
  onChannelRefused?(): Promise<unknown>;
  /** Runs if Discord refuses a `direct` notice, which is then dropped. */
  onDirectRefused?(): Promise<unknown>;
}
