import { ChannelType, ComponentType, SelectMenuDefaultValueType } from "discord.js";
import { DAY, HOUR, MINUTE, SECOND } from "../../../club/club.js";
import { type Clock, DEFAULT_CLOCK, formatClock, SPEEDS } from "../../../club/games/clock.js";
import type { KnockOn } from "../../../club/games/default-rules.js";
import type { RuleChoice } from "../../../club/games/terms-request.js";
import type { ServerSettings } from "../../../club/servers/servers.js";
import { RULE_KEYS, RULE_OPTIONS } from "../../../kalah/rules.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, MAX_CONTENT, type Message, menu, type Row } from "../../ui/message.js";
import { type Obstacle, obstacleText } from "../../ui/obstacle.js";
import { channelList } from "../../ui/refusal.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";
import { type Finding, troubleLines } from "../../ui/troubles.js";
import { programmeButton } from "../lobby/views.js";
import { languageMenu } from "../preferences/views.js";
import { clockName, ruleName, setupLine } from "../terms/views.js";

export const MAX_CHANNELS = 25;

/** The clocks that a server can make its default. */
export const CLOCKS: readonly Clock[] = [
  { clockMs: 3 * MINUTE, incrementMs: 2 * SECOND },
  SPEEDS.blitz,
  SPEEDS.rapid,
  { clockMs: 15 * MINUTE, incrementMs: 10 * SECOND },
  ...[10 * MINUTE, HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY].map((clockMs) => ({ clockMs, incrementMs: null })),
];

/** Something in the way of what a manager has just picked, or of posting anywhere in the server. */
export interface Warning {
  readonly about: "channels" | "server";
  readonly obstacle: Obstacle;
}

function channelMenu(id: string, placeholder: string, chosen: readonly string[]): Row {
  const { GuildText, GuildAnnouncement, GuildForum, GuildVoice } = ChannelType;
  return [
    {
      type: ComponentType.ChannelSelect,
      custom_id: id,
      placeholder,
      channel_types: [GuildText, GuildAnnouncement, GuildForum, GuildVoice],
      min_values: 0,
      max_values: MAX_CHANNELS,
      default_values: chosen.map((channelId) => ({
        id: channelId,
        type: SelectMenuDefaultValueType.Channel,
      })),
    },
  ];
}

const STARTS = [
  [true, "start.dealt"],
  [false, "start.even"],
  [null, "settings.usual-rules"],
] as const;

function defaultsLine(render: RenderOptions, { rules, dealt }: RuleChoice): string {
  return setupLine(render, { rules, startPosition: null, deal: dealt ? "new" : null });
}

export function settingsView(
  render: RenderOptions,
  { language, rules, dealt, channelIds, threads, boardStyle, clock, anywhere }: ServerSettings,
): Message {
  const { t } = render;
  const changes = RULE_KEYS.flatMap((key) =>
    RULE_OPTIONS[key]
      .filter((value) => value !== rules[key])
      .map((value) => ({
        label: ruleName(render, key, value),
        description: t(`option.${key}`),
        value: `${key}=${value}`,
      })),
  );
  const starts = STARTS.filter(([value]) => value !== dealt).map(([value, key]) => ({
    label: t(key),
    description: t(value === null ? "settings.fair-starts" : "start.setting"),
    value: `dealt=${value}`,
  }));
  const clocks = CLOCKS.map((each) => ({ label: clockName(render, each), value: formatClock(each) }));
  return {
    // Only a message of Components V2 holds more than five rows.
    lead: [],
    content: lines(
      `### ${t("settings.title")}`,
      t("settings.rules", { rules: defaultsLine(render, { rules, dealt }) }),
      dealt === null && small(t("settings.fair-starts")),
      t("settings.clock", { clock: clockName(render, clock ?? DEFAULT_CLOCK) }),
      channelIds.length > 0
        ? t("settings.channels", { channels: channelList(channelIds) })
        : t("settings.all-channels"),
      t("settings.style", { style: t(`style.${boardStyle}`) }),
      t(threads ? "settings.threads-on" : "settings.threads-off"),
      t(anywhere ? "settings.anywhere-on" : "settings.anywhere-off"),
      small(t("settings.help")),
    ),
    rows: [
      languageMenu(render, formatId("set-language"), language),
      menu(formatId("set-rule"), t("settings.pick-rule"), [...changes, ...starts]),
      menu(formatId("set-clock"), t("settings.pick-clock"), clocks),
      channelMenu(formatId("set-channels"), t("settings.pick-channels"), channelIds),
      [programmeButton(render)],
      [
        button(formatId("set-preview", boardStyle), t("button.style")),
        button(
          formatId("set-threads", Number(!threads)),
          t(threads ? "button.threads-off" : "button.threads-on"),
        ),
      ],
      [
        button(
          formatId("set-anywhere", Number(!anywhere)),
          t(anywhere ? "button.set-anywhere-off" : "button.set-anywhere-on"),
        ),
        button(formatId("roles"), t("button.set-roles")),
        button(formatId("activity"), t("button.activity")),
      ],
    ],
  };
}

/** Channels that lack the same permissions share a line. */
function warningLines({ t }: RenderOptions, warnings: readonly Warning[]): string[] {
  const lacks = (obstacle: Obstacle): string =>
    "missing" in obstacle ? String(obstacle.missing) : obstacle.kind;
  const texts = warnings.map(({ about, obstacle }) => {
    const alike = warnings.filter((other) => lacks(other.obstacle) === lacks(obstacle));
    const channelIds = alike.flatMap((other) =>
      "channelId" in other.obstacle ? other.obstacle.channelId : [],
    );
    return `⚠️ ${t(`settings.warning.${about}`)} ${obstacleText(t, obstacle, channelIds)}`;
  });
  return [...new Set(texts)];
}

function knockOnLine(
  render: RenderOptions,
  { rules }: ServerSettings,
  { keys, undealt }: KnockOn,
): string | null {
  const names = [...keys.map((key) => ruleName(render, key, rules[key])), undealt && render.t("start.even")];
  const changed = joinWithDots(...names);
  return changed ? `⚠️ ${render.t("start.also-changed", { rules: changed })}` : null;
}

/** The settings panel, headed by as many warnings and troubles as fit. `shown` lists the troubles that fitted. */
export function settingsPanel(
  render: RenderOptions,
  settings: ServerSettings,
  warnings: readonly Warning[],
  findings: readonly Finding[],
  knockOn: KnockOn | null = null,
): { message: Message; shown: Finding[] } {
  const view = settingsView(render, settings);
  const panel = { ...view, content: lines(knockOn && knockOnLine(render, settings, knockOn), view.content) };
  const more = small(render.t("trouble.more"));
  const roomAfter = (...texts: string[]): number => MAX_CONTENT - lines(...texts, panel.content, "").length;
  const all = warningLines(render, warnings);
  const fitting = all.filter((_, index) => roomAfter(...all.slice(0, index + 1), more) >= 0);
  const { text, shown } =
    fitting.length < all.length
      ? { text: more, shown: [] }
      : troubleLines(render.t, findings, roomAfter(...all));
  // On a phone the top of a long panel is off the screen, so what was just picked comes after older troubles.
  return { message: { ...panel, content: lines(text, ...fitting, panel.content) }, shown };
}
