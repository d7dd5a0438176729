import type { GameRecord } from "../../../club/games/record.js";
import type { LoggedAction, ModerationPanel } from "../../../club/moderation/moderation.js";
import { SIDES } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, MAX_CONTENT, type Message, menu } from "../../ui/message.js";
import { boldName, playerName as seatedName, versus } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp } from "../../ui/text.js";
import { scoreOf } from "../games/result.js";

function logLine(
  render: RenderOptions,
  { action, moderatorName, playerId, playerName, detail, at, unfinished, game }: LoggedAction,
): string {
  // Somebody who has never played has no name on record.
  const player =
    playerName === null && /^\d+$/.test(playerId ?? "") ? `<@${playerId}>` : boldName(render, playerName);
  const text = render.t(`mod.log.${unfinished ? "voiding" : action}`, {
    moderator: boldName(render, moderatorName),
    player,
    detail: detail ?? "",
    game: game ? playersOf(render, game) : (detail ?? ""),
  });
  return `- ${timestamp(at, "d")} ${text}`;
}

export function playersOf(render: RenderOptions, game: GameRecord): string {
  const [first, second] = SIDES.map((side) => seatedName(render, game, side)) as [string, string];
  return render.t("name.versus", { first, second });
}

export function moderationView(
  render: RenderOptions,
  { season, running, rated, log, subject, recomputing }: ModerationPanel,
): Message {
  const { t } = render;
  const option = (record: GameRecord) => {
    const when = `${new Date(record.endedAt ?? record.turnStartedAt).toISOString().slice(0, 16).replace("T", " ")} UTC`;
    return {
      label: versus(render, record),
      description: joinWithDots(scoreOf(record, "first"), when, record.id),
      value: record.id,
    };
  };
  const contentWith = (entries: readonly LoggedAction[]): string => {
    const content = lines(
      `### ${t("mod.title")}`,
      subject
        ? t(subject.barred ? "mod.barred" : "mod.not-barred", { player: `<@${subject.id}>` })
        : t("ladder.season", { season }),
      recomputing && t("ladder.recomputing"),
      ...entries.map((entry) => logLine(render, entry)),
      log.length === 0 && t("mod.no-log"),
      !subject && small(t("mod.help")),
    );
    // Three long names on every line can be too much for one message.
    return content.length > MAX_CONTENT ? contentWith(entries.slice(0, -1)) : content;
  };
  return {
    content: contentWith(log),
    rows: [
      menu(formatId("mod-end"), t("mod.pick-end"), running.map(option)),
      menu(formatId("mod-void"), t("mod.pick-void"), rated.map(option)),
      subject
        ? [
            button(
              formatId("mod-bar", subject.id, Number(!subject.barred)),
              t(subject.barred ? "button.unbar" : "button.bar"),
            ),
            (rated.length > 0 || running.some(({ stakes }) => stakes === "rated" || stakes === "barred")) &&
              button(formatId("mod-void-all", subject.id), t("button.void-all"), { style: "danger" }),
          ]
        : [button(formatId("mod-season", season), t("button.season"))],
    ],
  };
}
