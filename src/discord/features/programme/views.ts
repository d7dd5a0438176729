import { ChannelType, ComponentType } from "discord.js";
import { hasAnythingOn, SEASON_LENGTHS } from "../../../club/programme/choices.js";
import { nextSeasonEnd } from "../../../club/programme/seasons.js";
import { HOURS, isQuiet, nextSlot, PARTS, type Part } from "../../../club/programme/slots.js";
import type { Programme } from "../../../club/servers/programme.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, menu, type Row } from "../../ui/message.js";
import { type Obstacle, obstacleText } from "../../ui/obstacle.js";
import { channelList } from "../../ui/refusal.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, timestamp } from "../../ui/text.js";
import { searchLine, type ZoneSearch, zoneLine, zoneMenu } from "../times/zone-views.js";

export interface Panel {
  readonly programme: Programme;
  /** The channel in which the panel is open. */
  readonly hereId: string;
  /** Why the bot cannot post in the channel that the programme is in, or would go to. */
  readonly obstacle: Obstacle | null;
  /** Whether the server allows no games there, although a part needs them. */
  readonly disallowed: boolean;
}

const PART_HOURS = { puzzle: HOURS.morning, votes: HOURS.evening, recap: HOURS.evening, arena: HOURS.arena };

function partLine({ t }: RenderOptions, part: Part): string {
  return t(`programme.part.${part}`, { hour: `${PART_HOURS[part]}:00` });
}

function outlook({ t, now }: RenderOptions, programme: Programme): string | null {
  if (!programme.running) return t(hasAnythingOn(programme) ? "programme.promise" : "programme.nothing");
  if (isQuiet(programme, now)) return t("programme.quiet");
  const slot = nextSlot(programme, now);
  return (
    slot &&
    t("programme.next", { post: t(`programme.name.${slot.post}`), time: timestamp(Math.max(slot.at, now)) })
  );
}

export function programmeView(
  render: RenderOptions,
  { programme, hereId, obstacle, disallowed }: Panel,
): Message {
  const { t, now } = render;
  const { running, channelId, timeZone, seasonLength, seasonEndsAt } = programme;
  const switchOf = (part: Part): Row[number] =>
    button(
      formatId("programme-part", part, Number(!programme[part])),
      t(programme[part] ? "programme.on" : "programme.off", { part: t(`programme.name.${part}`) }),
    );
  const seasons = (["manual", ...SEASON_LENGTHS] as const).map((value) => ({
    label: t(`programme.seasons.${value}`),
    value,
    default: value === (seasonLength ?? "manual"),
  }));
  const endsAt = seasonEndsAt !== null && seasonEndsAt > now ? seasonEndsAt : nextSeasonEnd(programme, now);
  return {
    // The lobby and the settings, which this panel replaces, use Components V2.
    lead: [],
    content: lines(
      `### ${running ? t("programme.running", { channel: channelList([channelId]) }) : t("button.programme")}`,
      ...PARTS.map((part) => programme[part] && partLine(render, part)),
      endsAt !== null && t("programme.season-ends", { date: timestamp(endsAt, "f") }),
      zoneLine(render, timeZone, now),
      "",
      outlook(render, programme),
      obstacle && `⚠️ ${t("programme.cannot-post")} ${obstacleText(t, obstacle)}`,
      disallowed && `⚠️ ${t("programme.disallowed")}`,
    ),
    rows: [
      [
        running
          ? button(formatId("programme-stop"), t("button.programme-stop"), { style: "danger" })
          : button(formatId("programme-start"), t("button.programme-start"), {
              style: "good",
              disabled: !hasAnythingOn(programme),
            }),
        button(formatId("programme-zone"), t("button.zone")),
        running && channelId !== hereId && button(formatId("programme-start"), t("button.programme-move")),
      ],
      PARTS.slice(0, 2).map(switchOf),
      PARTS.slice(2).map(switchOf),
      menu(formatId("programme-seasons"), t("programme.pick-seasons"), seasons),
      [
        running && {
          type: ComponentType.ChannelSelect,
          custom_id: formatId("programme-move"),
          placeholder: t("programme.pick-channel"),
          channel_types: [ChannelType.GuildText, ChannelType.GuildAnnouncement],
        },
      ],
    ],
  };
}

export function programmeZoneView(render: RenderOptions, zone: string, search?: ZoneSearch): Message {
  const { t, now } = render;
  return {
    lead: [],
    content: lines(
      `### ${t("programme.zone")}`,
      zoneLine(render, zone, now),
      search && searchLine(render, search),
    ),
    rows: [
      zoneMenu(render, formatId("programme-zone"), now, search),
      [
        button(formatId("programme-zone-type"), t("button.zone-type")),
        button(formatId("programme"), t("button.roles-back")),
      ],
    ],
  };
}
