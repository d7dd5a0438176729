import { byId, element } from "./dom.js";

const KEPT = 10;
const region = byId("announcements");

/** A node's text for a screen reader. Custom emojis are left out, because their names are only codes. */
function textOf(node: Node, wordTime: (time: HTMLTimeElement) => string): string {
  if (node instanceof HTMLTimeElement) return wordTime(node);
  if (node instanceof HTMLImageElement) return node.matches(".picture") ? node.alt : "";
  if (node instanceof Text) return node.data;
  return [...node.childNodes].map((child) => textOf(child, wordTime)).join("");
}

const linesOf = (article: HTMLElement): Element[] => [...article.querySelectorAll(".line, pre, .picture")];
/** A line's key for spotting changes. A countdown counts as unchanged while it counts to the same moment. */
const identity = (line: Element): string => textOf(line, (time) => time.dateTime);

/** Has a screen reader read the lines of a message that its earlier version, if any, did not have. */
export function announce(article: HTMLElement, earlier: HTMLElement | undefined): void {
  const known = new Set(earlier && linesOf(earlier).map(identity));
  const lines = linesOf(article)
    .filter((line) => !known.has(identity(line)))
    .map((line) => textOf(line, (time) => time.textContent ?? "").trim())
    .filter(Boolean);
  if (lines.length === 0) return;
  region.append(element("div", { lang: article.lang }, ...lines.map((line) => element("p", {}, line))));
  if (region.childElementCount > KEPT) region.firstElementChild?.remove();
}

export function clearAnnouncements(): void {
  region.replaceChildren();
}
