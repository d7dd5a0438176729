// What a feature tells the publisher about one of its kept messages.

import type { Club } from "../../club/club.js";
import type { Missing } from "../../club/games/lost-boards.js";
import type { AwaitedTurn } from "../../club/games/pauses.js";
import type { Tick } from "../../club/games/time-left.js";
import type { KeptMessage, LiveFields, MessageView } from "../../club/messages/messages.js";
import type { NewNotice } from "../../club/notifications/outbox.js";
import type { TroubleKind } from "../../club/servers/troubles.js";
import type { Message } from "../ui/message.js";
import type { Audience } from "../ui/render-options.js";

/** Why a message could not be brought up to date. */
export type Miss =
  /** A fault that may pass, such as a timeout. */
  | "failed"
  /** Discord will answer the same until somebody changes a permission or reopens a thread. */
  | "refused"
  /** The message or its channel has been deleted, or the bot has no way left to edit it. */
  | "gone";

/** What a reply and a redraw both know of a message. */
export interface Showing {
  /** The view that the old message gets when another takes its place. Left out, the old one stays as it is. */
  readonly former?: MessageView;
  /** The turn whose clock starts once this message is shown. */
  readonly turn?: AwaitedTurn;
  /** Runs once a new message has been recorded. */
  onMoved?(club: Club, moved: KeptMessage): Promise<void>;
}

/** A subject's live message, as a reply is about to show it. */
export interface LiveMessage extends Showing, LiveFields {
  readonly subject: string;
  readonly audience: Audience;
  /** What the reply shows if it is drawn at this time. Left out, a redraw compares hashes instead. */
  tick?(now: number): Tick;
  /** True for a message that only one person sees, which only its token can edit. */
  readonly isPrivate?: boolean;
}

/** What a kept message should show now. */
export interface Redraw extends Showing {
  /** Draws the message, unless it shows `version` already. Null leaves the message as it is. */
  readonly draw: (() => Message | Promise<Message>) | null;
  /** The subject's version, if it has one. Otherwise a hash of the message tells whether an edit is needed. */
  readonly version?: number;
  /** Tells apart what one version shows at different times. */
  readonly stamp?: string;
  /** Whether to post if there is no message to edit. If a new post must differ from an edit, this is its content. */
  readonly posts?: boolean | Message;
  /** Queued together with the record of a new post. */
  readonly notices?: readonly NewNotice[];
  /** Runs if somebody has deleted the message or its channel. The publisher then posts nothing in its place. */
  onDeleted?(missing: Missing): Promise<unknown>;
  /** The least time until the next edit. */
  readonly gapMs?: number;
  /** When to look again, even if nothing changes. */
  readonly againAt?: number | null;
  /** This is the message's last edit. */
  readonly last?: boolean;
  /** Whether the message is forgotten after its last edit, or once it cannot be edited. Others are kept for links. */
  readonly disposable?: boolean;
  /** Whether a refused edit is retried. Otherwise the bot waits for a click to show that its permissions are back. */
  readonly persistent?: boolean;
  /** Somebody cannot go on without this message, so it is never given up. */
  readonly awaited?: boolean;
  /** What the server's managers are told has stopped working, if Discord refuses it. */
  readonly trouble?: TroubleKind;
  /** The stored message as it is now, if the feature has changed it while preparing this redraw. */
  readonly kept?: KeptMessage;
  /** Runs after every redraw. `miss` is null if the message is current, and `error` is what its request threw. */
  after?(miss: Miss | null, error?: unknown): Promise<unknown>;
}

export interface DrawRequest {
  readonly kept: KeptMessage;
  /** The id of its subject. */
  readonly id: string;
  /** True in the last minute in which anything can edit the message. */
  readonly expiring: boolean;
}

/** One last edit, after which the message is forgotten. */
export function finalEdit(draw: () => Message): Redraw {
  return { draw, disposable: true, last: true };
}
