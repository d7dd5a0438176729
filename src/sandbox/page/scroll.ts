import { byId } from "./dom.js";

const list = byId("messages");
/** Empty room after the last message. Without it, a message that shrinks at the end would pull the page down. */
const slack = byId("slack");

/** The distance from the top of the list's content. */
function offsetOf(part: Element): number {
  return part.getBoundingClientRect().top - list.getBoundingClientRect().top + list.scrollTop;
}

export function isInView(part: Element): boolean {
  const [box, view] = [part.getBoundingClientRect(), list.getBoundingClientRect()];
  return box.bottom > view.top && box.top < view.bottom;
}

/** Notes where a message is. The function returned scrolls its redrawn version to the same place. */
export function holdStill(article: Element): (redrawn: Element) => void {
  const fromViewTop = offsetOf(article) - list.scrollTop;
  return (redrawn) => {
    const wanted = Math.round(offsetOf(redrawn) - fromViewTop);
    const missing = wanted > 0 ? wanted + list.clientHeight - offsetOf(slack) : 0;
    slack.style.height = `${Math.max(0, Math.ceil(missing))}px`;
    list.scrollTop = wanted;
    // A long panel that has become short would be left above an empty screen, so scroll it into view.
    if (fromViewTop < 0 && missing > list.clientHeight / 3) reveal(redrawn);
  };
}

export function reveal(article: Element): void {
  slack.style.height = "0";
  article.scrollIntoView({ block: "nearest" });
}

export function scrollToEnd(): void {
  reveal(slack);
}
