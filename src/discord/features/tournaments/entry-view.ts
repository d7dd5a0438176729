import { entrantOf } from "../../../club/tournaments/entries.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { FORMATS, formatHas } from "../../../pairing/formats.js";
import { gamesByPlayer } from "../../../pairing/own-games.js";
import { hasGamesLeft } from "../../../pairing/plan.js";
import { isRunning, lastStart } from "../../../pairing/progress.js";
import type { Message, Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, linkTo } from "../../ui/text.js";
import { hasRoom, joinButton, pauseButton, standingsButton, withdrawButton } from "./controls.js";
import { nextText } from "./next-text.js";
import { startLine } from "./status.js";
import { heading } from "./text.js";

// What somebody is told, privately, after they join, sit out, withdraw or answer the roll call.

/** Join, Come back or Pause: whichever this person can do. */
export function ownEntryButton(render: RenderOptions, tournament: Tournament, playerId: string): Row[number] {
  const { state, closed, excludedIds } = tournament;
  const status = entrantOf(tournament, playerId)?.status;
  if (!status)
    return (
      hasRoom(render, tournament) && !excludedIds.includes(playerId) && joinButton(render, tournament, "join")
    );
  if (state !== "running" || closed || status === "removed") return false;
  if (formatHas(tournament.format, "continuous") && render.now >= lastStart(tournament)) return false;
  return status === "playing" ? pauseButton(render, tournament) : joinButton(render, tournament, "come-back");
}

/** Why an entrant who is not in gets no game, and whether they can come back for one. */
export function awayText({ t, now }: RenderOptions, tournament: Tournament, playerId: string): string {
  const { format } = tournament;
  const status = entrantOf(tournament, playerId)?.status;
  if (status === "removed") return t("told.removed");
  const playsOn = formatHas(format, "continuous") && gamesByPlayer(tournament)(playerId).some(isRunning);
  const left = t(status === "withdrawn" ? "notice.withdrawn" : playsOn ? "entry.pausing" : "entry.paused");
  const hasMore = hasGamesLeft(FORMATS[format], tournament, playerId, now);
  return `${left} ${t(hasMore ? "entry.until-back" : "entry.next.none")}`;
}

function standing(
  render: RenderOptions,
  tournament: Tournament,
  playerId: string,
  answered: boolean,
): string {
  const { t } = render;
  const status = entrantOf(tournament, playerId)?.status;
  if (!status) return t("notice.withdrawn");
  if (tournament.state === "open") return `${t("entry.in")} ${startLine(render, tournament)}`;
  if (tournament.closed) return t("entry.here");
  if (status !== "playing") return lines(answered && t("entry.here"), awayText(render, tournament, playerId));
  return `${t(answered ? "entry.here" : "entry.in")} ${nextText(render, tournament, playerId)}`;
}

/** A player's running games, with links to their boards. */
export function runningLine(
  { t }: RenderOptions,
  { closed, games }: Tournament,
  playerId: string,
): string | false {
  const running = games.filter((game) => isRunning(game) && [game.firstId, game.secondId].includes(playerId));
  const links = running.flatMap((game) => (game.messageId === null ? [] : linkTo(game)));
  return !closed && running.length > 0 && [t("entry.running", { count: running.length }), ...links].join(" ");
}

/** `unpinged` adds a warning for a player who could forfeit before they notice a board. `answered` follows I'm here. */
export function entryView(
  render: RenderOptions,
  tournament: Tournament,
  playerId: string,
  { unpinged = false, answered = false } = {},
): Message {
  const { t } = render;
  const { state, closed } = tournament;
  const status = entrantOf(tournament, playerId)?.status;
  const mayLeave = state === "running" && !closed && (status === "paused" || status === "absent");
  return {
    content: lines(
      heading(render, tournament),
      standing(render, tournament, playerId, answered),
      unpinged && t("entry.unpinged"),
      runningLine(render, tournament, playerId),
    ),
    rows: [
      [
        ownEntryButton(render, tournament, playerId),
        mayLeave && withdrawButton(render, tournament),
        state !== "open" && standingsButton(render, tournament),
      ],
    ],
  };
}
