// Lists that are shown a page at a time, and games that are shown a move at a time.

import { button, type Row } from "../ui/message.js";
import type { RenderOptions } from "../ui/render-options.js";
import { small } from "../ui/text.js";

export interface Page<T> {
  readonly shown: readonly T[];
  readonly page: number;
  readonly pages: number;
}

/** A page past the end gives the last one, because the list may have shrunk since its button was drawn. */
export function pageOf<T>(all: readonly T[], requested: number, size: number): Page<T> {
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(requested, pages - 1);
  return { shown: all.slice(page * size, (page + 1) * size), page, pages };
}

export function pageLine(
  { t }: RenderOptions,
  { page, pages }: Omit<Page<unknown>, "shown">,
): string | false {
  return pages > 1 && small(t("page", { page: page + 1, pages }));
}

/** Splits a list into groups of `size`, of which the last may be smaller. */
export function inGroups<T>(all: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(all.length / size) }, (_, at) =>
    all.slice(at * size, (at + 1) * size),
  );
}

/** The buttons First, Back, Next and Last, for a board that shows `made` moves out of `total`. */
export function stepButtons(
  { t }: RenderOptions,
  made: number,
  total: number,
  idOf: (to: number) => string,
): Row {
  const targets = [
    ["first", 0],
    ["previous", Math.max(0, made - 1)],
    ["next", Math.min(total, made + 1)],
    ["last", total],
  ] as const;
  return targets.map(([label, to]) => button(idOf(to), t(`button.${label}`), { disabled: to === made }));
}
