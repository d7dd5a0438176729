import type { ClubResult, Refusal } from "../../club/refusal.js";
import type { Key, Values } from "../../i18n/translate.js";
import type { Delivery } from "../delivery/publisher.js";
import type { LiveMessage } from "../delivery/redraw.js";
import type { FormView } from "../ui/form.js";
import { button, type Message, type View } from "../ui/message.js";
import { type Obstacle, obstacleText } from "../ui/obstacle.js";
import type { Audience, RenderOptions } from "../ui/render-options.js";
import type { Context, Typed } from "./context.js";
import { formatId } from "./custom-id.js";

/** Post a public message, post an ephemeral one, or edit the message that was clicked. */
export type ReplyMode = "public" | "private" | "update";

/** The action was refused. The reason is shown privately. */
export interface RefusalReply {
  readonly kind: "refusal";
  readonly refusal: Refusal;
}

/** A message that is sent and then left alone. */
export interface MessageReply {
  readonly kind: "message";
  readonly mode: ReplyMode;
  readonly view: View;
  /** Left out, the view follows the preferences of the person who asked. */
  readonly audience?: Audience;
  /** What the clicked private message becomes after this reply, so that it cannot post a second time. */
  readonly receipt?: View;
  /** For a reply that refuses a form: the text that its inputs reopen with. A `RefusalReply` keeps all of it. */
  readonly retype?: Typed | null;
  /** Kept messages that need a redraw, because this reply does not show their change. */
  readonly redraw?: readonly LiveMessage[];
  /** Slow work that the reply does not wait for. Its view follows as a private message. */
  afterword?(): Promise<View>;
  /** Runs once Discord has taken the reply. */
  onShown?(delivery: Delivery, render: RenderOptions): Promise<void>;
}

/** A message that the publisher keeps up to date from now on, in place of any earlier one. */
export interface LiveReply {
  readonly kind: "live";
  readonly mode: ReplyMode;
  readonly view: View;
  readonly live: LiveMessage;
  readonly receipt?: View;
  readonly redraw?: readonly LiveMessage[];
}

/** Somebody's own copy of a board. The shared one is redrawn too, if it has changed. */
export interface PrivateBoardReply {
  readonly kind: "private-board";
  readonly mode: "private" | "update";
  readonly view: View;
  readonly live: LiveMessage;
  /** Runs once Discord has taken the reply, and records the board so that it is kept current. */
  onShown(delivery: Delivery, render: RenderOptions): Promise<void>;
  /** Runs in place of `onShown` if the request failed, since Discord may have shown the reply all the same. */
  onUnconfirmed(delivery: Delivery, render: RenderOptions): Promise<void>;
}

/** Opens a form. It can answer a click or a command, but not another form, and not after `deferPrivately`. */
export interface FormReply {
  readonly kind: "form";
  readonly form: FormView;
}

/** Sets the command or the form aside as a draft, and asks privately for something that it lacks. */
export interface QuestionReply {
  readonly kind: "question";
  /** Its controls carry the draft's id to the handler that takes the answer. */
  view(render: RenderOptions, draftId: string): Message;
}

/** Runs a draft again, now that its question is answered, and shows what that replies. */
export interface CarryOnReply {
  readonly kind: "carry-on";
  readonly draftId: string;
  /** Options of the command that the answer replaces. */
  readonly changes?: Typed;
  /** What the question becomes if the draft posts a message. */
  readonly receipt: View;
  /** What it becomes if the draft is gone, as after a restart. */
  readonly lost: View;
}

/** What a handler wants shown. Handlers never call Discord: the dispatcher sends this. */
export type Reply =
  RefusalReply | MessageReply | LiveReply | PrivateBoardReply | FormReply | QuestionReply | CarryOnReply;

export function refused(refusal: Refusal): RefusalReply {
  return { kind: "refusal", refusal };
}

/** Builds the reply from a successful result, or returns the refusal. */
export function replyTo<T, R>(result: ClubResult<T>, reply: (value: T) => R): R | RefusalReply {
  return result.ok ? reply(result.value) : refused(result.error);
}

export function privately(view: View): MessageReply {
  return { kind: "message", mode: "private", view };
}

/** Posts a message from a private one, which then becomes the `receipt` and so cannot post it again. */
export function shareOnce(view: View, audience: Audience, receipt: View): MessageReply {
  return { kind: "message", mode: "public", view, audience, receipt };
}

export function openForm(form: FormView): FormReply {
  return { kind: "form", form };
}

export function askFirst(view: QuestionReply["view"]): QuestionReply {
  return { kind: "question", view };
}

export function sentence(key: Key, values?: Values): View {
  return ({ t }) => ({ content: t(key, values) });
}

/** One private sentence. */
export function say(key: Key, values?: Values): MessageReply {
  return privately(sentence(key, values));
}

/** Says privately what cannot be done, what is in the way, and how to mend that. */
export function hindered(key: Key, obstacle: Obstacle): MessageReply {
  return privately(({ t }) => ({ content: `${t(key)} ${obstacleText(t, obstacle)}` }));
}

/** Replaces the clicked message if that is private, and otherwise replies privately. */
export function inPlace({ message }: Context, view: View): MessageReply {
  return { kind: "message", mode: message?.isPrivate ? "update" : "private", view };
}

/** Asks privately before something that cannot be undone. */
export function confirmation(question: Key, label: Key, sureId: string, values?: Values): MessageReply {
  return privately(({ t }) => ({
    content: t(question, values),
    rows: [
      [button(sureId, t(label), { style: "danger" }), button(formatId("never-mind"), t("button.never-mind"))],
    ],
  }));
}
