import type { Tournament } from "../../../club/tournaments/record.js";
import { hasMedal } from "../../../pairing/table.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";
import { pairingsButton, standingsButton } from "./controls.js";
import { resultLines, tieLines } from "./status.js";
import { tableLine } from "./table-lines.js";
import { heading } from "./text.js";

/** The podium's length needs a limit, because any number of players can share a place. */
const MAX_ON_PODIUM = 10;

/** Only the first version, which gives `unpinged`, mentions anybody, so that an edit cannot seem to ping. */
export function podiumView(
  render: RenderOptions,
  tournament: Tournament,
  { unpinged, correction = false }: { unpinged?: readonly string[]; correction?: boolean } = {},
): Message {
  const { t } = render;
  const placed = tournament.table.filter(hasMedal);
  const shown = placed.slice(0, MAX_ON_PODIUM);
  const named = unpinged ? shown.filter(({ name }) => name !== null).map(({ playerId }) => playerId) : [];
  return {
    content: lines(
      heading(render, tournament),
      correction && t("tournament.correction"),
      resultLines(render, tournament),
      ...shown.map((row) => tableLine(render, tournament, row)),
      placed.length > shown.length && small(t("tournament.more", { number: placed.length - shown.length })),
      ...tieLines(render, tournament),
      named.length > 0 && t("tournament.well-played", { names: named.map((id) => `<@${id}>`).join(" ") }),
    ),
    pings: named.filter((id) => !unpinged?.includes(id)),
    rows: [[standingsButton(render, tournament), pairingsButton(render, tournament)]],
  };
}
