import { ComponentType } from "discord.js";
import { ALERT_CHOICES, type Preferences } from "../../../club/players/preferences.js";
import { LANGUAGES, TRANSLATORS } from "../../../i18n/translate.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, menu, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";
import { zoneLine } from "../times/zone-views.js";

/** Each language appears under its own name, so that people can find theirs whatever the current one is. */
export function languageMenu({ t }: RenderOptions, id: string, chosen: string | null): Row {
  return menu(id, t("prefs.language"), [
    { label: `🌐 ${t("prefs.language-auto")}`, value: "auto", default: chosen === null },
    ...LANGUAGES.map((value) => ({
      label: `🌐 ${TRANSLATORS[value]("language")}`,
      value,
      default: value === chosen,
    })),
  ]);
}

export function preferencesView(
  render: RenderOptions,
  { language, textMode, alerts, listedGlobally, boardStyle, confirmMoves, timeZone, unnamed }: Preferences,
  blocked: readonly string[],
  strangers: number,
  now: number,
): Message {
  const { t } = render;
  return {
    content: lines(
      `### ${t("button.preferences")}`,
      boardStyle ? t("prefs.style", { style: t(`style.${boardStyle}`) }) : t("prefs.style-auto"),
      t(confirmMoves ? "prefs.confirm-on" : "prefs.confirm-off"),
      confirmMoves && small(t("prefs.slow")),
      t(textMode ? "prefs.text-on" : "prefs.text-off"),
      t(listedGlobally ? "prefs.listed" : "prefs.unlisted"),
      t(unnamed ? "prefs.unnamed" : "prefs.named"),
      zoneLine(render, timeZone, now),
      blocked.length > 0 && t("prefs.blocked", { people: blocked.map((id) => `<@${id}>`).join(", ") }),
      strangers > 0 && t("prefs.strangers", { count: strangers }),
      language !== null && small(t("prefs.shared-language")),
    ),
    rows: [
      languageMenu(render, formatId("pref-language"), language),
      menu(
        formatId("pref-alerts"),
        t("prefs.alerts"),
        ALERT_CHOICES.map((value) => ({
          label: `🔔 ${t(`prefs.alerts.${value}`)}`,
          value,
          default: value === alerts,
        })),
      ),
      [{ type: ComponentType.UserSelect, custom_id: formatId("pref-block"), placeholder: t("prefs.block") }],
      [
        button(formatId("pref-preview", boardStyle ?? "auto"), t("button.style")),
        button(
          formatId("pref-confirm", Number(!confirmMoves)),
          t(confirmMoves ? "button.confirm-off" : "button.confirm-on"),
        ),
        button(formatId("pref-unnamed", Number(!unnamed)), t(unnamed ? "button.named" : "button.unnamed")),
        strangers > 0 && button(formatId("unblock-strangers"), t("button.unblock-strangers")),
      ],
      [
        button(formatId("pref-text", Number(!textMode)), t(textMode ? "button.text-off" : "button.text-on")),
        button(
          formatId("pref-listed", Number(!listedGlobally)),
          t(listedGlobally ? "button.unlist-me" : "button.list-me"),
        ),
        button(formatId("pref-zone"), t("button.zone")),
      ],
    ],
  };
}
