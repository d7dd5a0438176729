import type { Tournament } from "../../../club/tournaments/record.js";
import { FORMATS, formatHas } from "../../../pairing/formats.js";
import { isInRecess } from "../../../pairing/outages.js";
import { isUnpaidDraw, type Result } from "../../../pairing/results.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, pager } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, points, small, unbroken } from "../../ui/text.js";
import { pageLine, pageOf } from "../paging.js";
import { pairingsButton } from "./controls.js";
import { crosstableButton } from "./crosstable-view.js";
import { awayText, ownEntryButton, runningLine } from "./entry-view.js";
import { nextText } from "./next-text.js";
import { statusLines } from "./status.js";
import { hasBegun, markKey, TABLE_PAGE, type TableLine, tableLine } from "./table-lines.js";
import { heading } from "./text.js";

/** How many of a player's latest results fit a phone's line. */
const LATEST_RESULTS = 9;

function countedOf({ results }: TableLine): Result[] {
  return results.filter(({ kind }) => kind !== "running" && kind !== "none");
}

function latestOf(row: TableLine): Result[] {
  return countedOf(row).slice(-LATEST_RESULTS);
}

function runOf(row: TableLine): string | false {
  const latest = latestOf(row).map((result) => result.points);
  return (
    latest.length > 1 && small(`${countedOf(row).length > latest.length ? "… + " : ""}${latest.join(" + ")}`)
  );
}

export function tieBreakKey({ t }: RenderOptions, { format }: Tournament): string {
  const [first, second] = FORMATS[format].tieBreaks;
  return t("tournament.tie-breaks", {
    first: t(`tournament.tie-break.${first}`),
    second: t(`tournament.tie-break.${second}`),
  });
}

/** What comes next for the viewer. The status above has said it already, if it is a round or a break. */
function ownNext(
  render: RenderOptions,
  tournament: Tournament,
  { playerId, status }: TableLine,
): string | false {
  const { state, closed, rounds, outages } = tournament;
  if (state !== "running" || closed) return false;
  if (status !== "playing") return awayText(render, tournament, playerId);
  const isUntold = rounds === null && !isInRecess(outages, render.now);
  return runningLine(render, tournament, playerId) || (isUntold && nextText(render, tournament, playerId));
}

function whyUnplaced({ t }: RenderOptions, { state }: Tournament, own: TableLine): string | false {
  const explains =
    own.rank === null &&
    own.status !== "removed" &&
    (state === "finished" || (state === "running" && own.points > 0));
  return explains && small(t("tournament.place-rule"));
}

export function standingsView(
  render: RenderOptions,
  tournament: Tournament,
  requestedPage: number,
  viewerId: string,
  { tieBreaks = false }: { tieBreaks?: boolean } = {},
): Message {
  const { t } = render;
  const { id, format, table, messageId } = tournament;
  const paged = pageOf(table, requestedPage, TABLE_PAGE);
  const begun = hasBegun(tournament);
  const own = begun && table.find(({ playerId }) => playerId === viewerId);
  const showsRuns = begun && formatHas(format, "isOnStreak") && !tieBreaks;
  const entry = (row: TableLine): string =>
    tieBreaks && begun
      ? `${tableLine(render, tournament, row)} (${unbroken(joinWithDots(...row.tieBreaks.map(points)))})`
      : lines(tableLine(render, tournament, row), showsRuns && runOf(row));
  const idOf = (detailed: boolean, page: number): string =>
    formatId(detailed ? "tie-breaks" : "standings", id, page);
  return {
    lead: [],
    content: lines(
      heading(render, tournament),
      statusLines(render, tournament),
      ...paged.shown.map(entry),
      own && !paged.shown.includes(own) && t("tournament.own-row", { row: entry(own) }),
      markKey(render, tournament, own ? [...paged.shown, own] : paged.shown),
      own && whyUnplaced(render, tournament, own),
      own && ownNext(render, tournament, own),
      showsRuns && paged.shown.some(runOf) && small(t("tournament.runs")),
      showsRuns && own && latestOf(own).some(isUnpaidDraw) && small(t("tournament.agreed-draw")),
      tieBreaks && begun && small(tieBreakKey(render, tournament)),
      pageLine(render, paged),
      messageId !== null && small(t("tournament.link", { link: linkTo(tournament) })),
    ),
    rows: [
      pager(render, paged, (to) => idOf(tieBreaks, to)),
      [
        begun && button(idOf(!tieBreaks, paged.page), t(tieBreaks ? "button.points" : "button.tie-breaks")),
        pairingsButton(render, tournament, "pairings-of"),
        crosstableButton(render, tournament, viewerId),
      ],
      [
        ownEntryButton(render, tournament, viewerId),
        tournament.state === "running" && button(idOf(tieBreaks, paged.page), t("button.refresh")),
      ],
    ],
  };
}
