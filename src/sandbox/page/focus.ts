// A redraw replaces a message's controls, and their custom ids may all change, so the focus is kept by place.

export interface Place {
  readonly row: number;
  readonly column: number;
}

const rowsOf = (article: HTMLElement): Element[] => [...article.querySelectorAll(".row")];

/** Where in a message the focus is, or null if it is on none of its controls. */
export function focusedPlace(article: HTMLElement): Place | null {
  const holdsFocus = (part: Element): boolean => part.contains(document.activeElement);
  const rows = rowsOf(article);
  const row = rows.find(holdsFocus);
  return row ? { row: rows.indexOf(row), column: [...row.children].findIndex(holdsFocus) } : null;
}

function atOrLast<T>(list: readonly T[], index: number): T | undefined {
  return list[index] ?? list.at(-1);
}

/** Focuses the control nearest to a place, or else the message. */
export function focusPlace(article: HTMLElement, place: Place | null): void {
  const row = place && atOrLast(rowsOf(article), place.row);
  const slot = place && row && atOrLast([...row.querySelectorAll<HTMLElement>(".slot")], place.column);
  const enabled = slot?.querySelector<HTMLElement>("button:enabled, select:enabled");
  // If the control is disabled, focus its slot. Moving to a neighbour would let a second Enter press the wrong one.
  if (slot && !enabled) Object.assign(slot, { tabIndex: -1, role: "group", ariaLabel: slot.textContent });
  (enabled ?? slot ?? article).focus({ preventScroll: true });
  if (slot?.matches(":focus-visible") || enabled?.matches(":focus-visible"))
    slot?.scrollIntoView({ block: "nearest" });
}
