// What a feature tells the router about the notices of one subject.

import type { Mailing } from "../../club/notifications/mailings.js";
import type { Notice } from "../../club/notifications/outbox.js";
import type { TroubleSite } from "../../club/servers/troubles.js";
import type { Message } from "../ui/message.js";

/** Where a notice may go, besides a DM to somebody who prefers those. */
export interface NoticeRoute {
  /** Tried in order. */
  readonly channels: readonly TroubleSite[];
  /** The token of one of the person's interactions, for a private message if no channel takes the notice. */
  readonly token?: string | null;
  /** Worth a DM if it cannot be left anywhere else. */
  readonly urgent?: boolean;
  /** Sent even to somebody who wants no alerts. */
  readonly insists?: boolean;
  /** Posted in the channel without a ping. */
  readonly quiet?: boolean;
  /** Whether it is tried again after every way has been refused. Other failures are always tried again. */
  readonly waitsForChannel?: boolean;
  /** How long it is tried for. Left out, that is a day. */
  readonly patienceMs?: number;
  /** Whether its message is deleted once the notice is no longer true. */
  readonly takenDown?: boolean;
  /** Whether it stays in the outbox once it is sent, to be sent again when `holdUntil` allows. */
  readonly repeats?: boolean;
}

export interface Topic {
  /** A notice that is no longer true is dropped. */
  stillTrue(notice: Notice): boolean;
  /** Set if nothing is to be sent yet. Null waits until the notice is queued again. */
  readonly holdUntil?: number | null;
  route(notice: Notice): NoticeRoute;
  /** Set if one message may serve several people. It lists the kinds that one person is told together. */
  readonly toldTogether?: readonly string[];
  view(mailing: Mailing): Message;
  onSent?(mailing: Mailing): Promise<unknown>;
  onChannelRefused?(): Promise<unknown>;
}
