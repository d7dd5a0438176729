import { takesNewcomers } from "../../../club/tournaments/entries.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { hasMaxEntrants } from "./status.js";
import { hasBegun, TABLE_PAGE } from "./table-lines.js";

type Button = ReturnType<typeof button>;

// `table` and `pairings` open a new private message. `standings` and `pairings-of` replace the clicked private one.

export function standingsButton(
  { t }: RenderOptions,
  { id }: Tournament,
  action: "table" | "standings" = "table",
): Button {
  return button(formatId(action, id, 0), t("button.standings"));
}

export function pairingsButton(
  { t }: RenderOptions,
  tournament: Tournament,
  action: "pairings" | "pairings-of" = "pairings",
): Button | false {
  const id = action === "pairings" ? formatId(action, tournament.id) : formatId(action, tournament.id, 0, 0);
  return hasBegun(tournament) && button(id, t("button.pairings"));
}

export function pauseButton({ t }: RenderOptions, { id }: Tournament): Button {
  return button(formatId("pause", id), t("button.pause"));
}

export function withdrawButton({ t }: RenderOptions, { id }: Tournament): Button {
  return button(formatId("withdraw", id), t("button.withdraw"));
}

export function joinButton({ t }: RenderOptions, { id }: Tournament, label: "join" | "come-back"): Button {
  return button(formatId("join", id), t(`button.${label}`), { style: "good" });
}

export function hasRoom({ now }: RenderOptions, tournament: Tournament): boolean {
  return takesNewcomers(tournament, now) && !hasMaxEntrants(tournament);
}

function entryRow(render: RenderOptions, tournament: Tournament): Row {
  const { t } = render;
  const { id, state, closed } = tournament;
  if (state === "open") return [joinButton(render, tournament, "join"), withdrawButton(render, tournament)];
  if (state !== "running") return [];
  const here = button(formatId("here", id), t("button.here"), { style: "good" });
  if (closed) return [here];
  const join = joinButton(render, tournament, hasRoom(render, tournament) ? "join" : "come-back");
  return tournament.recalledAt === null ? [join, pauseButton(render, tournament)] : [here, join];
}

/** The buttons of the shared message. While it runs, Pause leads to Leave, and Standings to Pairings. */
export function sharedControls(render: RenderOptions, tournament: Tournament): Row[] {
  const { t } = render;
  const { id, state, table } = tournament;
  const rules = button(formatId("event-rules", id), t("button.rules"));
  const manage = button(formatId("manage", id), t("button.manage"));
  const standings = standingsButton(render, tournament);
  if (state === "running") return [entryRow(render, tournament), [standings, rules, manage]];
  if (state !== "open")
    return hasBegun(tournament) ? [[standings, pairingsButton(render, tournament), rules]] : [];
  const start = button(formatId("start", id), t("button.start"), { style: "main" });
  return [
    [...entryRow(render, tournament), rules],
    [tournament.organiserId !== null && start, manage, table.length > TABLE_PAGE && standings],
  ];
}
