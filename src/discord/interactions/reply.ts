import type { GameRecord } from "../../club/games/record.js";
import type { Post, PostKind } from "../../club/posts.js";
import type { Refusal } from "../../club/refusal.js";
import type { Key, Values } from "../../i18n/translate.js";
import type { Failure } from "../../kalah/result.js";
import type { LivePost } from "../delivery/publisher.js";
import type { View } from "../ui/message.js";
import type { Audience } from "../ui/render-options.js";

/** What a handler wants said. Only the boundary talks to Discord. */
export interface Answer {
  readonly how: "public" | "private" | "update";
  readonly view: View;
  /** Left out, the view follows the preferences of the person who asked. */
  readonly audience?: Audience;
  /** What this message is from now on the live message of. */
  readonly shows?: LivePost;
  /** The game of which this is a private board. */
  readonly copies?: GameRecord;
  /** What has changed without this message showing it. */
  readonly elsewhere?: readonly LivePost[];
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

export function live(how: "public" | "update", kind: PostKind, post: Post & Audience, view: View): Answer {
  return { how, view, audience: post, shows: { kind, post } };
}
