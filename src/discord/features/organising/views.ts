import { DateTime } from "luxon";
import type { Entrant, Tournament } from "../../../club/tournaments/record.js";
import { FORMATS } from "../../../pairing/formats.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, menu, pager } from "../../ui/message.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, joinWithDots, lines, small } from "../../ui/text.js";
import { pageLine, pageOf } from "../paging.js";
import { clockName } from "../terms/views.js";
import { quotedDescription } from "../tournaments/description.js";
import { duration, heading, moment } from "../tournaments/text.js";

/** Discord's limit on a menu's options. */
const PAGE_SIZE = 25;

/** The entrants that an organiser can remove. Those whose data was deleted have left already, and have no name. */
function removable({ entrants }: Tournament): Entrant[] {
  return entrants.filter(({ status, name }) => status !== "removed" && name !== null);
}

function weeklyTime(
  { language }: RenderOptions,
  { weeklyFrom, timeZone }: Tournament,
): Record<"day" | "hour" | "zone", string> {
  const zone = timeZone ?? "UTC";
  const first = DateTime.fromMillis(weeklyFrom ?? 0, { zone, locale: language });
  return { day: first.toFormat("cccc"), hour: first.toFormat("HH:mm"), zone: escaped(zone, 64) };
}

/** `note` says what has just been done. */
export function manageView(
  render: RenderOptions,
  tournament: Tournament,
  note: string | null = null,
): Message {
  const { t } = render;
  const { id, format, state, startsAt, expiresAt, lengthMs, description, weekly } = tournament;
  const start =
    startsAt === null
      ? t("organise.by-hand", moment(expiresAt ?? 0))
      : t("tournament.starts", moment(startsAt));
  return {
    content: lines(
      heading(render, tournament),
      small(
        joinWithDots(
          t(`choice.format.${format}`),
          clockName(render, tournament),
          lengthMs !== null && duration(render, lengthMs),
        ),
      ),
      description && quotedDescription(description),
      state === "open" ? start : t("organise.running"),
      weekly && t("organise.weekly", weeklyTime(render, tournament)),
      note && `✅ ${note}`,
    ),
    rows: [
      [
        button(formatId("edit", id), t("button.manage.edit"), { style: "main" }),
        button(formatId("entrants", id, 0), t("button.manage.remove"), {
          disabled: removable(tournament).length === 0,
        }),
      ],
      [
        tournament.organiserId !== null &&
          button(
            formatId("weekly", id, weekly ? 0 : 1),
            t(weekly ? "button.manage.once" : "button.manage.weekly"),
          ),
        button(formatId("call-off", id), t("button.manage.call-off"), { style: "danger" }),
      ],
    ],
  };
}

/** The entrants are listed in a plain menu, because Discord's menu of members lacks those who have left the server. */
export function removableView(render: RenderOptions, tournament: Tournament, requestedPage: number): Message {
  const { t, language } = render;
  const { id } = tournament;
  const all = removable(tournament).sort((a, b) => (a.name ?? "").localeCompare(b.name ?? "", language));
  const page = pageOf(all, requestedPage, PAGE_SIZE);
  const options = page.shown.map(({ playerId, name, username }) => ({
    label: name ?? "",
    value: playerId,
    description: username ?? playerId,
  }));
  return {
    content: lines(
      heading(render, tournament),
      t(all.length > 0 ? "organise.pick" : "organise.nobody"),
      pageLine(render, page),
    ),
    rows: [
      menu(formatId("remove", id), t("button.manage.remove"), options),
      pager(render, page, (to) => formatId("entrants", id, to)),
      [button(formatId("manage", id), t("button.never-mind"))],
    ],
  };
}

export function removeQuestionView(render: RenderOptions, tournament: Tournament, entrant: Entrant): Message {
  const { t } = render;
  const { id, state, format, entrants } = tournament;
  return {
    content: lines(
      t("confirm.remove", { name: nameAmong(render, entrant, entrants) }),
      state !== "open" &&
        t(FORMATS[format].allPlayAll ? "confirm.remove.all-meet" : "confirm.remove.results-stand"),
    ),
    rows: [
      [
        button(formatId("remove-sure", id, entrant.playerId), t("button.manage.remove-sure"), {
          style: "danger",
        }),
        button(formatId("manage", id), t("button.never-mind")),
      ],
    ],
  };
}

/** `nextAt` is when the series would go on, or null if there is none. */
export function callOffQuestionView(
  { t }: RenderOptions,
  { id, state }: Tournament,
  nextAt: number | null,
): Message {
  const sure = t(nextAt === null ? "button.manage.call-off" : "button.manage.call-off-one");
  return {
    content: lines(
      t(state === "open" ? "confirm.call-off.open" : "confirm.call-off"),
      nextAt !== null && t("confirm.call-off.weekly", moment(nextAt)),
    ),
    rows: [
      [
        button(formatId("call-off-sure", id), sure, { style: "danger" }),
        nextAt !== null &&
          button(formatId("call-off-all", id), t("button.manage.call-off-all"), { style: "danger" }),
        button(formatId("never-mind"), t("button.never-mind")),
      ],
    ],
  };
}
