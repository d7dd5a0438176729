import type { ShownMessage } from "../types.js";
import { announce, clearAnnouncements } from "./announce.js";
import { byId } from "./dom.js";
import { focusedPlace, focusPlace } from "./focus.js";
import { type MessageScene, refreshTimes } from "./markup.js";
import { drawMessage } from "./message.js";
import { holdStill, isInView, reveal, scrollToEnd } from "./scroll.js";

interface Entry {
  readonly message: ShownMessage;
  readonly article: HTMLElement;
  /** Changes whenever the message has to be drawn again. */
  readonly version: string;
}

let entries = new Map<string, Entry>();

/** An unchanged message keeps its element, so that no button is replaced in the middle of a click. */
function entryFor(scene: MessageScene): Entry {
  const { message } = scene;
  const version = JSON.stringify([{ ...message, times: null }, scene.channels.length]);
  const known = entries.get(message.id);
  if (known?.version !== version) return { message, article: drawMessage(scene), version };
  refreshTimes(known.article, message);
  return known;
}

function replaceEntries(next: readonly Entry[]): void {
  const before = entries;
  entries = new Map(next.map((entry) => [entry.message.id, entry]));
  for (const [id, { article }] of before) if (entries.get(id)?.article !== article) article.remove();
  let previous = byId("welcome");
  for (const { article } of next) {
    if (!article.isConnected) previous.after(article);
    previous = article;
  }
}

/** Shows another channel, or the same one to another person. */
export function openLog(scenes: readonly MessageScene[]): void {
  const hadFocus = byId("messages").contains(document.activeElement);
  const next = scenes.map(entryFor);
  replaceEntries(next);
  clearAnnouncements();
  scrollToEnd();
  if (hadFocus) (next.at(-1)?.article ?? byId("line")).focus({ preventScroll: true });
}

/** A placeholder that is filled in counts as new, and so does a message that is written anew as V2. */
function isNew({ message }: Entry, earlier: Entry | undefined): boolean {
  return !earlier || earlier.message.loading !== message.loading || earlier.message.v2 !== message.v2;
}

/** Shows what has changed, and keeps the reader's place unless there is something new for them. */
export function updateLog(scenes: readonly MessageScene[], readerId: string): void {
  const before = entries;
  const shown = [...before.values()];
  const next = scenes.map(entryFor);
  const changed = next.filter((entry) => !shown.includes(entry));
  if (changed.length === 0 && next.length === shown.length) return;

  const focused = shown.find(({ article }) => article.contains(document.activeElement));
  const place = focused ? focusedPlace(focused.article) : null;
  const inView = shown.filter(({ article }) => isInView(article));
  const following = shown.length === 0 || inView.at(-1) === shown.at(-1);
  const staying = inView.filter(({ message }) => next.some((entry) => entry.message.id === message.id));
  const anchor =
    staying.find((entry) => entry === focused) ??
    staying.find((entry) => !next.includes(entry)) ??
    staying[0];
  const restoreScroll = anchor && holdStill(anchor.article);

  replaceEntries(next);

  const redrawn = (entry: Entry | undefined): HTMLElement | undefined =>
    entry && entries.get(entry.message.id)?.article;
  const anchorNow = redrawn(anchor);
  if (anchorNow) restoreScroll?.(anchorNow);
  if (focused && !focused.article.isConnected) {
    const article = redrawn(focused);
    if (article) focusPlace(article, place);
    else (next.at(-1)?.article ?? byId("line")).focus({ preventScroll: true });
  }
  for (const entry of changed) {
    const earlier = before.get(entry.message.id);
    // Do not announce an old message that reappears at the top of a full list because a later one was deleted.
    if (!earlier && entry === next[0] && next.some((each) => before.has(each.message.id))) continue;
    announce(entry.article, earlier?.article);
    const { authorId, askedBy } = entry.message;
    if (isNew(entry, earlier) && (following || (authorId ?? askedBy?.userId) === readerId))
      reveal(entry.article);
  }
}
