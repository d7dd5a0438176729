import type { Tournament } from "../../../club/tournaments/record.js";
import { FORMATS } from "../../../pairing/formats.js";
import { hasMedal } from "../../../pairing/table.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, points, small } from "../../ui/text.js";
import { rankMark } from "../ratings/leaderboard-view.js";

export const TABLE_PAGE = 10;
export type TableLine = Tournament["table"][number];

const MARKS = { streak: "🔥", paused: "⏸️", withdrawn: "🚪", removed: "🚫", unplaced: "–" };
type Mark = keyof typeof MARKS;

export function hasBegun({ state, startedAt, round }: Tournament): boolean {
  return state !== "open" && (startedAt !== null || round > 0);
}

function marksOf({ format, state, closed }: Tournament, { status, results }: TableLine): Mark[] {
  if (status === "removed" || status === "withdrawn") return [status];
  if (state !== "running" || closed) return [];
  const streak: Mark[] = FORMATS[format].isOnStreak?.(results) ? ["streak"] : [];
  return status === "playing" ? streak : [...streak, "paused"];
}

function placeOf({ t, textMode }: RenderOptions, { state }: Tournament, row: TableLine): string {
  const { rank } = row;
  if (rank === null) return textMode ? `${t("tournament.mark.unplaced")}:` : MARKS.unplaced;
  return state === "finished" && hasMedal(row) && !textMode ? rankMark(rank) : `${rank}\\.`;
}

export function tableLine(render: RenderOptions, tournament: Tournament, row: TableLine): string {
  const name = nameAmong(render, row, tournament.entrants);
  if (!hasBegun(tournament)) return `- ${name}`;
  const marks = marksOf(tournament, row).map((mark) =>
    render.textMode ? `(${render.t(`tournament.mark.${mark}`)})` : MARKS[mark],
  );
  return [placeOf(render, tournament, row), name, points(row.points), ...marks].join(" ");
}

/** Explains only the marks that these rows have. */
export function markKey(
  { t, textMode }: RenderOptions,
  tournament: Tournament,
  rows: readonly TableLine[],
): string | false {
  const used = new Set(rows.flatMap((row) => marksOf(tournament, row)));
  // While it runs, a dash mostly means that a player has yet to begin.
  if (tournament.state === "finished" && rows.some(({ rank }) => rank === null)) used.add("unplaced");
  const key = [...used].map((mark) => `${MARKS[mark]} ${t(`tournament.mark.${mark}`)}`);
  return hasBegun(tournament) && !textMode && key.length > 0 && small(joinWithDots(...key));
}
