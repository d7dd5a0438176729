import { DateTime } from "luxon";
import { COMMON_ZONES } from "../../../club/times/zone-search.js";
import { cityOf } from "../../../club/times/zones.js";
import { formatId } from "../../interactions/custom-id.js";
import type { Form } from "../../ui/form.js";
import { button, type Message, menu } from "../../ui/message.js";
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

function searchLine({ t }: RenderOptions, { typed, zones }: ZoneSearch): string {
  const values = { typed: escaped(typed, TYPED_LENGTH) };
  if (zones.length === 0) return t("zone.not-found", values);
  return t(zones.length > MAX_OPTIONS ? "zone.many-found" : "zone.found", values);
}

export function zoneView(
  render: RenderOptions,
  own: string | null,
  now: number,
  search?: ZoneSearch,
): Message {
  const { t } = render;
  const zones = search?.zones.length ? search.zones : COMMON_ZONES;
  return {
    content: lines(
      `### ${t("button.zone")}`,
      zoneLine(render, own, now),
      search && searchLine(render, search),
      small(t("zone.help")),
    ),
    rows: [
      menu(
        formatId("pref-zone"),
        t("zone.pick"),
        zones.slice(0, MAX_OPTIONS).map((zone) => ({
          label: joinWithDots(timeIn(zone, now), cityOf(zone)),
          description: joinWithDots(
            zone !== "UTC" && zone,
            DateTime.fromMillis(now, { zone }).toFormat("'UTC'Z"),
          ),
          value: zone,
        })),
      ),
      [
        button(formatId("pref-zone-type"), t("button.zone-type")),
        own !== null && button(formatId("pref-zone-clear"), t("button.zone-clear")),
        button(formatId("preferences"), t("button.preferences")),
      ],
    ],
  };
}

export function zoneFormView({ t }: RenderOptions): Form {
  return {
    id: formatId("pref-zone-type"),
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
