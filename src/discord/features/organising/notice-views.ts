import type { Mailing } from "../../../club/notifications/mailings.js";
import { rollCallEnd, type TournamentNoticeKind } from "../../../club/tournaments/notices.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { MAX_IDLE_WEEKS } from "../../../club/tournaments/weekly.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo } from "../../ui/text.js";
import { afterRoundText } from "../games/event-end-text.js";
import { clockName } from "../terms/views.js";
import { standingsButton } from "../tournaments/controls.js";
import { restText } from "../tournaments/next-text.js";
import { recessText } from "../tournaments/status.js";
import { duration, moment, titleOf } from "../tournaments/text.js";

function textOf(
  render: RenderOptions,
  tournament: Tournament,
  kind: TournamentNoticeKind,
  now: number,
): string {
  const { t } = render;
  const { startsAt, expiresAt, lengthMs, holdReason, cancelReason, seriesEnd } = tournament;
  switch (kind) {
    case "name":
      return t("told.name", { name: `**${titleOf(render, tournament)}**` });
    case "start":
      return startsAt === null ? t("told.start.by-hand") : t("told.start", moment(startsAt));
    case "clock":
      return t("told.clock", { clock: clockName(render, tournament) });
    case "length":
      return t("told.length", { length: duration(render, lengthMs ?? 0) });
    case "reminder":
      return t("tournament.starts", moment(startsAt ?? now));
    case "held":
      return `${t(`tournament.held.${holdReason ?? "outage"}`)} ${t("told.held", moment(expiresAt ?? now))}`;
    case "cancelled":
      return t(`tournament.cancelled.${cancelReason ?? "called-off"}`);
    case "series-ended":
      return t(`tournament.series-end.${seriesEnd ?? "idle"}`, { weeks: MAX_IDLE_WEEKS });
    case "recess":
      return recessText(render, tournament);
    case "cooldown":
      return `${t("entry.cooldown")} ${t("told.cooldown", { button: t("button.standings") })}`;
    case "bye":
    case "return":
    case "free":
      return lines(
        restText(render, tournament, kind),
        afterRoundText(render, tournament.round, tournament.rounds ?? 0),
      );
    case "roll-call":
      return t("told.roll-call", moment(rollCallEnd(tournament, now)));
    // The notice does not reveal a bar, which concerns only the player and the moderators.
    case "barred":
      return t("told.removed");
    default:
      return t(`told.${kind}`);
  }
}

/** `nextAt` is the start of the tournament that follows this one, if there is one. */
export function entrantNoticeView(
  render: RenderOptions,
  tournament: Tournament,
  { kinds, way, notices }: Mailing,
  nextAt: number | null,
  now: number,
): Message {
  const { t } = render;
  const { id, entrants, weekly } = tournament;
  const people = [...new Map(notices.map((each) => [each.playerId, each])).values()];
  const pings = way === "ping" ? people.map(({ playerId }) => playerId) : [];
  const named = way === "quiet" && !kinds.includes("series-ended") ? people : [];
  return {
    content: lines(
      joinWithDots(`🏆 **${titleOf(render, tournament)}**`, linkTo(tournament)),
      ...kinds.map((kind) => textOf(render, tournament, kind as TournamentNoticeKind, now)),
      kinds.includes("cancelled") && weekly && nextAt !== null && t("told.next", moment(nextAt)),
      pings.length > 0 && pings.map((playerId) => `<@${playerId}>`).join(" "),
      named.length > 0 && named.map((person) => nameAmong(render, person, entrants)).join(", "),
    ),
    pings,
    rows: [
      [
        kinds.includes("absent") && button(formatId("join", id), t("button.come-back"), { style: "good" }),
        kinds.includes("cooldown") && standingsButton(render, tournament),
        (kinds.includes("roll-call") || (kinds.includes("recess") && tournament.recalledAt !== null)) &&
          button(formatId("here", id), t("button.here"), { style: "good" }),
      ],
    ],
  };
}
