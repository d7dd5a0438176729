import type { GameRecord } from "../club/game-record.js";
import type { Post, PostKind } from "../club/posts.js";
import type { Refusal } from "../club/refusal.js";
import type { Key, Values } from "../i18n/translate.js";
import type { Failure } from "../kalah/result.js";
import type { Look, Message } from "./message.js";

export type View = (look: Look) => Message | Promise<Message>;

/** Whose language a public message is in. */
export interface Voice {
  readonly language: string | null;
  readonly locale: string;
}

/** A game, a challenge or a tournament, as far as its message is concerned. */
export interface Live {
  readonly kind: PostKind;
  readonly post: Post;
}

/** What a handler wants said. Only the boundary talks to Discord. */
export interface Answer {
  readonly how: "public" | "private" | "update";
  readonly view: View;
  /** Left out, the view follows the preferences of the person who asked. */
  readonly voice?: Voice;
  /** What this message is from now on the live message of. */
  readonly shows?: Live;
  /** The game of which this is a private board. */
  readonly copies?: GameRecord;
  /** What has changed without this message showing it. */
  readonly elsewhere?: readonly Live[];
}

export type Reply = Answer | Failure<Refusal>;

export function privately(view: View): Answer {
  return { how: "private", view };
}

export function sentence(key: Key, values?: Values): View {
  return ({ t }) => ({ content: t(key, values) });
}

export function say(key: Key, values?: Values): Answer {
  return privately(sentence(key, values));
}

/** Turns the page of a private message, and answers a click on a public one privately. */
export function inPlace({ message }: { message: { isPrivate: boolean } | null }, view: View): Answer {
  return { how: message?.isPrivate ? "update" : "private", view };
}

export function live(how: "public" | "update", kind: PostKind, post: Post & Voice, view: View): Answer {
  return { how, view, voice: post, shows: { kind, post } };
}
