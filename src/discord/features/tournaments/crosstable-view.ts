import type { Tournament } from "../../../club/tournaments/record.js";
import { formatHas } from "../../../pairing/formats.js";
import { gamesPerPairing } from "../../../pairing/progress.js";
import type { Result, ResultKind } from "../../../pairing/results.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, menu, pager, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, plainLabel, points, small } from "../../ui/text.js";
import { type Page, pageLine, pageOf } from "../paging.js";
import { pairingsButton, standingsButton } from "./controls.js";
import { hasBegun, type TableLine, tableLine } from "./table-lines.js";
import { entrantName, heading } from "./text.js";

/** How many characters a row's cells may take, so that with its letter and a name it fits a phone's line. */
const GRID_WIDTH = 18;
/** Each row is named by one letter. */
const MAX_ROWS = 24;
/** What stands in a cell that has no points. */
const SIGNS = { running: "*", unplayed: "·", none: "-" };

export function hasCrosstable(tournament: Tournament): boolean {
  const { format, table } = tournament;
  return (
    formatHas(format, "allPlayAll") && hasBegun(tournament) && table.length > 0 && table.length <= MAX_ROWS
  );
}

export function crosstableButton(
  render: RenderOptions,
  tournament: Tournament,
  viewerId: string,
): Row[number] {
  const own = tournament.table.findIndex(({ playerId }) => playerId === viewerId);
  const page = render.textMode ? Math.max(0, own) : 0;
  return (
    hasCrosstable(tournament) &&
    button(formatId("crosstable", tournament.id, page), render.t("button.crosstable"))
  );
}

/** One for each game of the pairing, and undefined for one that has not begun. */
function resultsBetween(tournament: Tournament, own: TableLine, other: TableLine): (Result | undefined)[] {
  const met = own.results.filter(({ opponentId }) => opponentId === other.playerId);
  return Array.from({ length: gamesPerPairing(tournament) }, (_, game) => met[game]);
}

/** A bye and a late entry have no opponent, and so no cell. */
function kindOf(result: Result | undefined): Exclude<ResultKind, "bye" | "late"> | "unplayed" {
  return !result || result.kind === "bye" || result.kind === "late" ? "unplayed" : result.kind;
}

function signOf(result: Result | undefined): string {
  const kind = kindOf(result);
  return kind in SIGNS ? SIGNS[kind as keyof typeof SIGNS] : points(result?.points ?? 0);
}

/** Rows have letters, since numbers would look like places. Names come last, so that their widths shift no column. */
function grid(render: RenderOptions, tournament: Tournament, columns: Page<TableLine>): string {
  const { t } = render;
  const { table } = tournament;
  const width = gamesPerPairing(tournament);
  const letterOf = (row: TableLine): string => String.fromCharCode(65 + table.indexOf(row));
  const code = (label: string, cell: (column: TableLine) => string): string =>
    `\`${label}|${columns.shown.map((column) => cell(column).padEnd(width)).join(" ")}|\``;
  const rows = table.map((row) => {
    const cells = code(letterOf(row), (column) =>
      column === row ? "x".repeat(width) : resultsBetween(tournament, row, column).map(signOf).join(""),
    );
    return `${cells} ${entrantName(render, tournament, row.playerId)} ${points(row.points)}`;
  });
  const shown = table.flatMap((row) =>
    columns.shown.flatMap((column) =>
      column === row ? [] : resultsBetween(tournament, row, column).map(kindOf),
    ),
  );
  const key = Object.entries(SIGNS)
    .filter(([kind]) => shown.some((each) => each === kind))
    .map(([kind, sign]) => `\`${sign}\`\u00a0${t(`tournament.result.${kind as keyof typeof SIGNS}`)}`);
  return lines(
    code("#", letterOf),
    ...rows,
    small([t("tournament.cross.key"), key.join(", ")].join(" ").trim()),
  );
}

/** A screen reader cannot follow a grid, so it gets one player's row at a time. */
function spoken(render: RenderOptions, tournament: Tournament, own: TableLine): string {
  const { t } = render;
  const others = tournament.table.filter((row) => row !== own);
  return lines(
    tableLine(render, tournament, own),
    ...others.map((other) => {
      const results = resultsBetween(tournament, own, other).map((result) =>
        t(`tournament.result.${kindOf(result)}`),
      );
      const name = entrantName(render, tournament, other.playerId);
      return `- ${t("tournament.cross.against", { name, results: results.join(", ") })}`;
    }),
  );
}

export function crosstableView(
  render: RenderOptions,
  tournament: Tournament,
  requestedPage: number,
): Message {
  const { t, textMode } = render;
  const { id, table } = tournament;
  const paged = pageOf(table, requestedPage, textMode ? 1 : GRID_WIDTH / (gamesPerPairing(tournament) + 1));
  const players = table.map(({ name }, page) => ({
    label: plainLabel(name ?? t("name.deleted")),
    value: String(page),
  }));
  return {
    lead: [],
    content: lines(
      heading(render, tournament),
      textMode ? spoken(render, tournament, paged.shown[0] as TableLine) : grid(render, tournament, paged),
      pageLine(render, paged),
    ),
    rows: [
      pager(render, paged, (to) => formatId("crosstable", id, to)),
      textMode ? menu(formatId("crosstable", id, paged.page), t("tournament.cross.pick"), players) : [],
      [standingsButton(render, tournament, "standings"), pairingsButton(render, tournament, "pairings-of")],
    ],
  };
}
