import { EVENTS_A_PAGE, type PastEvent, type PastEvents } from "../../../club/tournaments/history.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, pager } from "../../ui/message.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, plainLabel, small, timestamp } from "../../ui/text.js";
import { inGroups, pageLine } from "../paging.js";
import { titleOf } from "./text.js";

const WINNERS_NAMED = 2;
const NAME_ON_BUTTON = 14;
const PER_ROW = 2;

function entry(render: RenderOptions, event: PastEvent, number: number): string {
  const { t } = render;
  const { format, endedAt, players, winners, ownPlace } = event;
  const names = winners.slice(0, WINNERS_NAMED).map((winner) => nameAmong(render, winner, winners));
  const more = winners.length > names.length ? ` +${winners.length - names.length}` : "";
  return lines(
    `${number}\\. ${joinWithDots(titleOf(render, event), names.length > 0 && `🏆 ${names.join(", ")}${more}`)}`,
    small(
      joinWithDots(
        endedAt !== null && timestamp(endedAt, "d"),
        t(`choice.format.${format}`),
        t("lobby.players", { count: players }),
        ownPlace !== null && t("events.own", { place: ownPlace }),
      ),
    ),
  );
}

export function pastEventsView(render: RenderOptions, { events, page, pages }: PastEvents): Message {
  const { t } = render;
  const numberOf = (index: number): number => page * EVENTS_A_PAGE + index + 1;
  const buttons = events.map(({ id, name }, index) =>
    button(
      formatId("table", id, 0),
      `${numberOf(index)}. ${plainLabel(name ?? t("tournament.unnamed"), NAME_ON_BUTTON)}`,
    ),
  );
  return {
    lead: [],
    content: lines(
      `### ${t("button.past-events")}`,
      ...events.map((event, index) => entry(render, event, numberOf(index))),
      events.length === 0 && t("events.none"),
      pageLine(render, { page, pages }),
    ),
    rows: [
      ...inGroups(buttons, PER_ROW),
      pager(render, { page, pages }, (to) => formatId("events-page", to)),
    ],
  };
}
