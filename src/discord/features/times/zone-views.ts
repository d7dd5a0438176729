import { DateTime } from "luxon";
import { COMMON_ZONES } from "../../../club/times/zone-search.js";
import { cityOf } from "../../../club/times/zones.js";
import { formatId } from "../../interactions/custom-id.js";
import type { Form } from "../../ui/form.js";
import { button, type Message, menu, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, joinWithDots, lines, small } from "../../ui/text.js";

const MAX_OPTIONS = 25;
const TYPED_LENGTH = 60;

/** What somebody typed that named no single zone, and the zones that it may mean. */
export interface ZoneSearch {
  readonly typed: string;
  readonly zones: readonly string[];
}

function timeIn(zone: string, now: number): string {
  return DateTime.fromMillis(now, { zone }).toISOTime({ includeOffset: false })?.slice(0, 5) ?? "";
}

/** Names the zone and its current time, so that a glance at a clock shows whether it is the right one. */
export function zoneLine({ t }: RenderOptions, zone: string | null, now: number): string {
  if (!zone) return t("zone.none");
  return t(/^UTC[+-]/.test(zone) ? "zone.fixed" : "zone.set", {
    zone: zone.replaceAll("_", " "),
    time: timeIn(zone, now),
  });
}

export function searchLine({ t }: RenderOptions, { typed, zones }: ZoneSearch): string {
  const values = { typed: escaped(typed, TYPED_LENGTH) };
  if (zones.length === 0) return t("zone.not-found", values);
  return t(zones.length > MAX_OPTIONS ? "zone.many-found" : "zone.found", values);
}

export function zoneMenu({ t }: RenderOptions, id: string, now: number, search?: ZoneSearch): Row {
  const zones = search?.zones.length ? search.zones : COMMON_ZONES;
  return menu(
    id,
    t("zone.pick"),
    zones.slice(0, MAX_OPTIONS).map((zone) => ({
      label: joinWithDots(timeIn(zone, now), cityOf(zone)),
      description: joinWithDots(
        zone !== "UTC" && zone,
        DateTime.fromMillis(now, { zone }).toFormat("'UTC'Z"),
      ),
      value: zone,
    })),
  );
}

export function zoneView(
  render: RenderOptions,
  own: string | null,
  now: number,
  search?: ZoneSearch,
): Message {
  const { t } = render;
  return {
    content: lines(
      `### ${t("button.zone")}`,
      zoneLine(render, own, now),
      search && searchLine(render, search),
      small(t("zone.help")),
    ),
    rows: [
      zoneMenu(render, formatId("pref-zone"), now, search),
      [
        button(formatId("pref-zone-type"), t("button.zone-type")),
        own !== null && button(formatId("pref-zone-clear"), t("button.zone-clear")),
        button(formatId("preferences"), t("button.preferences")),
      ],
    ],
  };
}

/** For somebody with no zone who has typed a time of day. What they typed waits as the draft. */
export function zoneQuestionView(
  render: RenderOptions,
  draftId: string,
  now: number,
  search?: ZoneSearch,
): Message {
  const { t } = render;
  return {
    content: lines(
      `### ${t("zone.question")}`,
      search ? searchLine(render, search) : t("zone.why"),
      small(t("zone.remembered")),
    ),
    rows: [
      zoneMenu(render, formatId("draft-zone", draftId), now, search),
      [button(formatId("draft-zone-type", draftId), t("button.zone-type"))],
    ],
  };
}

export function zoneFormView({ t }: RenderOptions, id: string): Form {
  return {
    id,
    title: t("button.zone"),
    inputs: [
      {
        name: "zone",
        label: t("zone.input"),
        placeholder: "Toronto, Asia/Manila, UTC+2",
        maxLength: TYPED_LENGTH,
      },
    ],
  };
}
