import type { GameRecord } from "../../club/game-record.js";
import type { Desk, LoggedAction } from "../../club/moderation.js";
import { formatId } from "../ids.js";
import { button, type Look, type Message, menu } from "../message.js";
import { dotted, lines, small, timestamp } from "../text.js";
import { scoreOf } from "./game.js";
import { named, versus } from "./names.js";

function logLine(
  look: Look,
  { action, moderatorName, playerId, playerName, detail, at }: LoggedAction,
): string {
  // Somebody who has never played has no name on record.
  const player =
    playerName === null && /^\d+$/.test(playerId ?? "") ? `<@${playerId}>` : named(look, playerName);
  return `- ${timestamp(at, "d")} ${look.t(`mod.log.${action}`, { moderator: named(look, moderatorName), player, detail: detail ?? "" })}`;
}

export function deskView(look: Look, { season, running, rated, log, subject }: Desk): Message {
  const { t } = look;
  const option = (record: GameRecord) => {
    const when = `${new Date(record.endedAt ?? record.turnStartedAt).toISOString().slice(0, 16).replace("T", " ")} UTC`;
    return {
      label: versus(look, record),
      description: dotted(scoreOf(record, "first"), when, record.id),
      value: record.id,
    };
  };
  return {
    content: lines(
      `### ${t("mod.title")}`,
      subject
        ? t(subject.barred ? "mod.barred" : "mod.not-barred", { player: `<@${subject.id}>` })
        : t("ladder.season", { season }),
      ...log.map((entry) => logLine(look, entry)),
      log.length === 0 && t("mod.no-log"),
      !subject && small(t("mod.help")),
    ),
    rows: [
      menu(formatId("mod-end"), t("mod.pick-end"), running.map(option)),
      menu(formatId("mod-void"), t("mod.pick-void"), rated.map(option)),
      subject
        ? [
            button(
              formatId("mod-bar", subject.id, Number(!subject.barred)),
              t(subject.barred ? "button.unbar" : "button.bar"),
            ),
            rated.length > 0 &&
              button(formatId("mod-void-all", subject.id), t("button.void-all"), { style: "danger" }),
          ]
        : [button(formatId("mod-season", season), t("button.season"))],
    ],
  };
}
