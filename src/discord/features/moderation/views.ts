import { ComponentType } from "discord.js";
import type { ModerationPanel } from "../../../club/moderation/lists.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines } from "../../ui/text.js";
import { EVERYBODY, type ListName } from "./list-views.js";
import { gameMenu, logLine } from "./text.js";

export function moderationView(
  render: RenderOptions,
  { season, running, rated, log, more, subject, recomputing }: ModerationPanel,
  zone: string,
): Message {
  const { t } = render;
  const opens = (list: ListName) =>
    button(formatId("mod-list", list, subject?.id ?? EVERYBODY), t(`button.list-${list}`));
  return {
    content: lines(
      `### ${t("mod.title")}`,
      subject
        ? t(subject.barred ? "mod.barred" : "mod.not-barred", { player: `<@${subject.id}>` })
        : t("ladder.season", { season }),
      recomputing && t("ladder.recomputing"),
      ...log.map((entry) => logLine(render, entry)),
    ),
    rows: [
      [
        !subject && {
          type: ComponentType.UserSelect,
          custom_id: formatId("mod-player"),
          placeholder: t("mod.pick-player"),
        },
      ],
      gameMenu(render, "running", running, zone),
      gameMenu(render, "rated", rated, zone),
      [more.running && opens("running"), more.rated && opens("rated"), more.log && opens("log")],
      subject
        ? [
            button(
              formatId("mod-bar", subject.id, Number(!subject.barred)),
              t(subject.barred ? "button.unbar" : "button.bar"),
            ),
            (rated.length > 0 || running.some(({ stakes }) => stakes === "rated" || stakes === "barred")) &&
              button(formatId("mod-void-all", subject.id), t("button.void-all"), { style: "danger" }),
          ]
        : [opens("barred"), button(formatId("mod-season", season), t("button.season"))],
    ],
  };
}
