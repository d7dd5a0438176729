import { ChannelType, ComponentType, SelectMenuDefaultValueType } from "discord.js";
import type { ServerSettings } from "../../../club/servers/servers.js";
import { RULE_KEYS, RULE_OPTIONS } from "../../../kalah/rules.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, menu, type Row } from "../../ui/message.js";
import { channelList } from "../../ui/refusal.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";
import { languageMenu } from "../preferences/views.js";
import { ruleName, rulesLine } from "../terms/views.js";

export const MAX_CHANNELS = 25;

function channelMenu(id: string, placeholder: string, chosen: readonly string[], maxValues: number): Row {
  return [
    {
      type: ComponentType.ChannelSelect,
      custom_id: id,
      placeholder,
      channel_types: [
        ChannelType.GuildText,
        ChannelType.GuildAnnouncement,
        ...(maxValues > 1 ? [ChannelType.GuildForum, ChannelType.GuildVoice] : []),
      ],
      min_values: 0,
      max_values: maxValues,
      default_values: chosen.map((channelId) => ({
        id: channelId,
        type: SelectMenuDefaultValueType.Channel,
      })),
    },
  ];
}

export function settingsView(
  render: RenderOptions,
  { language, rules, channelIds, threads, puzzleChannelId }: ServerSettings,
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
  return {
    content: lines(
      `### ${t("settings.title")}`,
      t("settings.rules", { rules: rulesLine(render, rules) }),
      channelIds.length > 0
        ? t("settings.channels", { channels: channelList(channelIds) })
        : t("settings.all-channels"),
      t(threads ? "settings.threads-on" : "settings.threads-off"),
      puzzleChannelId
        ? t("settings.puzzle", { channel: channelList([puzzleChannelId]) })
        : t("settings.no-puzzle"),
      small(t("settings.help")),
    ),
    rows: [
      languageMenu(render, formatId("set-language"), language),
      menu(formatId("set-rule"), t("settings.pick-rule"), changes),
      channelMenu(formatId("set-channels"), t("settings.pick-channels"), channelIds, MAX_CHANNELS),
      channelMenu(
        formatId("set-puzzle"),
        t("settings.pick-puzzle"),
        puzzleChannelId ? [puzzleChannelId] : [],
        1,
      ),
      [
        button(
          formatId("set-threads", Number(!threads)),
          t(threads ? "button.threads-off" : "button.threads-on"),
        ),
      ],
    ],
  };
}
