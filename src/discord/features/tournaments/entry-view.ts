import { entrantOf } from "../../../club/tournaments/entries.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { FORMATS, formatHas } from "../../../pairing/formats.js";
import { isInRecess, resumesAt } from "../../../pairing/outages.js";
import { gamesByPlayer } from "../../../pairing/own-games.js";
import { timeOutEnd } from "../../../pairing/plan.js";
import { gamesPerPairing, isRunning, lastStart, opponentIn } from "../../../pairing/progress.js";
import type { Message, Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, linkTo, small, timestamp } from "../../ui/text.js";
import { hasRoom, joinButton, pauseButton, standingsButton } from "./controls.js";
import { startLine } from "./status.js";
import { duration, heading } from "./text.js";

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

/** Why a player has to wait, and until when. Null if they are in no time-out. */
export function timeOutText(
  { t, now }: RenderOptions,
  tournament: Tournament,
  playerId: string,
): string | null {
  const until = timeOutEnd(FORMATS[tournament.format], tournament, playerId, now);
  if (until === null || tournament.state !== "running" || now >= lastStart(tournament)) return null;
  const isFinal = until >= lastStart(tournament);
  return `${t("entry.time-out")} ${isFinal ? t("entry.next.none") : t("entry.time-out-ends", { time: timestamp(until, "t") })}`;
}

/** When this player's next game starts if they are in, or null if none is left for them. */
function nextGame({ t, now }: RenderOptions, tournament: Tournament, playerId: string): string | null {
  const { format, round, rounds, nextRoundAt, twice, entrants } = tournament;
  if (isInRecess(tournament.outages, now))
    return t(tournament.recalledAt === null ? "entry.next.recess" : "entry.next.recall", {
      time: timestamp(resumesAt(tournament.outages)),
    });
  const own = gamesByPlayer(tournament)(playerId);
  if (rounds === null) {
    const isLeftToMeet = ({ playerId: otherId, status }: (typeof entrants)[number]): boolean =>
      otherId !== playerId &&
      status !== "removed" &&
      own.filter((game) => opponentIn(game, playerId) === otherId).length < gamesPerPairing(tournament);
    const hasMore =
      now < lastStart(tournament) && (!FORMATS[format].allPlayAll || entrants.some(isLeftToMeet));
    return hasMore ? t("entry.next.soon") : null;
  }
  const current = own.filter((game) => game.round === round);
  if (twice && current.length === 1 && current.some(isRunning)) return t("entry.next.return");
  if (round >= rounds) return null;
  return nextRoundAt === null
    ? t("entry.next.round", { round: round + 1 })
    : t("tournament.break", { round: round + 1, rounds, time: timestamp(nextRoundAt) });
}

function standing(render: RenderOptions, tournament: Tournament, playerId: string): string {
  const { t } = render;
  const { state, closed, noShowMs, format } = tournament;
  const status = entrantOf(tournament, playerId)?.status;
  if (!status) return t("notice.withdrawn");
  if (state === "open") return `${t("entry.in")} ${startLine(render, tournament)}`;
  if (closed) return t("entry.here");
  const next = nextGame(render, tournament, playerId);
  const timeOut = timeOutText(render, tournament, playerId);
  if (status === "playing" && timeOut) return `${t("entry.in")} ${timeOut}`;
  if (status === "playing")
    return lines(
      `${t("entry.in")} ${next ?? t("entry.next.none")}`,
      next !== null && small(t("tournament.no-show", { limit: duration(render, noShowMs) })),
    );
  const playsOn = formatHas(format, "continuous") && gamesByPlayer(tournament)(playerId).some(isRunning);
  const left = t(status === "withdrawn" ? "notice.withdrawn" : playsOn ? "entry.pausing" : "entry.paused");
  return `${left} ${t(next === null ? "entry.next.none" : "entry.until-back")}`;
}

/** `unpinged` adds a warning for a player who could forfeit before they notice a board. */
export function entryView(
  render: RenderOptions,
  tournament: Tournament,
  playerId: string,
  { unpinged = false } = {},
): Message {
  const { t } = render;
  const { state, closed, games } = tournament;
  const running = games.filter((game) => isRunning(game) && [game.firstId, game.secondId].includes(playerId));
  const links = running.flatMap((game) => (game.messageId === null ? [] : linkTo(game)));
  return {
    content: lines(
      heading(render, tournament),
      standing(render, tournament, playerId),
      unpinged && t("entry.unpinged"),
      !closed && running.length > 0 && [t("entry.running", { count: running.length }), ...links].join(" "),
    ),
    rows: [
      [ownEntryButton(render, tournament, playerId), state !== "open" && standingsButton(render, tournament)],
    ],
  };
}
