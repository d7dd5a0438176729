// The lists that a moderator pages through.

import { DateTime } from "luxon";
import type { Bar } from "../../../club/moderation/bars.js";
import type { GamePage, LogPage } from "../../../club/moderation/lists.js";
import { formatId } from "../../interactions/custom-id.js";
import { type Message, menu, pager } from "../../ui/message.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, plainLabel, timestamp } from "../../ui/text.js";
import { pageLine, pageOf } from "../paging.js";
import { gameMenu, logLine, nameOrMention } from "./text.js";

export type ListName = "running" | "rated" | "log" | "barred";
/** Takes a player's place in a button's id, for a list of the whole server. */
export const EVERYBODY = "0";

const BARS_PER_PAGE = 10;
const MAX_OPTIONS = 25;

function heading({ t }: RenderOptions, list: ListName, playerId: string | null): string {
  return lines(`### ${t(`mod.title-${list}`)}`, playerId && `<@${playerId}>`);
}

function pageIds(list: ListName, playerId: string | null): (page: number) => string {
  return (page) => formatId("mod-page", list, playerId ?? EVERYBODY, page);
}

export function moderatedGamesView(render: RenderOptions, list: GamePage, zone: string): Message {
  const { t, language } = render;
  const { kind, playerId, records, page } = list;
  const [latest, earliest] = [records[0], records.at(-1)];
  const idOf = pageIds(kind, playerId);
  // If there are more months than a menu holds, it has those around this page.
  const here = list.months.findLastIndex((month) => month.page <= page);
  const first = Math.max(0, Math.min(here - Math.floor(MAX_OPTIONS / 2), list.months.length - MAX_OPTIONS));
  const months = list.months.slice(first, first + MAX_OPTIONS).map(({ at, page }, index) => ({
    label: DateTime.fromMillis(at, { zone: "UTC", locale: language }).toFormat("LLLL yyyy"),
    // Two months can begin on one page, and Discord wants every value to differ.
    value: `${page} ${index}`,
  }));
  return {
    content: lines(
      heading(render, kind, playerId),
      latest && earliest
        ? kind === "rated" && `${timestamp(earliest.startedAt, "d")} – ${timestamp(latest.startedAt, "d")}`
        : t("mod.no-games"),
      pageLine(render, list),
    ),
    rows: [
      gameMenu(render, kind, records, zone),
      months.length > 1 ? menu(idOf(page), t("mod.pick-month"), months) : [],
      pager(render, list, idOf),
    ],
  };
}

export function moderationLogView(render: RenderOptions, log: LogPage): Message {
  return {
    content: lines(
      heading(render, "log", log.playerId),
      ...log.entries.map((entry) => logLine(render, entry)),
      log.entries.length === 0 && render.t("mod.no-log"),
      pageLine(render, log),
    ),
    rows: [pager(render, log, pageIds("log", log.playerId))],
  };
}

/** The date is all that tells two deleted players apart. */
export function barText(render: RenderOptions, bar: Bar, others: readonly Bar[]): string {
  const { playerId, name, since } = bar;
  return joinWithDots(
    name === null ? nameOrMention(render, playerId, name) : nameAmong(render, bar, others),
    since !== null && render.t("mod.since", { date: timestamp(since, "d") }),
  );
}

export function barredView(render: RenderOptions, all: readonly Bar[], requestedPage: number): Message {
  const { t } = render;
  const paged = pageOf(all, requestedPage, BARS_PER_PAGE);
  const numberOf = (index: number): number => paged.page * BARS_PER_PAGE + index + 1;
  const options = paged.shown.map(({ key, playerId, name }, index) => ({
    label: `${numberOf(index)}. ${plainLabel(name ?? playerId ?? t("name.deleted"))}`,
    value: key,
  }));
  return {
    content: lines(
      heading(render, "barred", null),
      ...paged.shown.map((bar, index) => `${numberOf(index)}\\. ${barText(render, bar, all)}`),
      all.length === 0 && t("mod.no-bars"),
      pageLine(render, paged),
    ),
    rows: [
      menu(formatId("mod-lift", paged.page), t("mod.pick-lift"), options),
      pager(render, paged, pageIds("barred", null)),
    ],
  };
}
