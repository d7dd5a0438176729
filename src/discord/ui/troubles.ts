import type { Trouble } from "../../club/servers/troubles.js";
import type { Translate } from "../../i18n/translate.js";
import type { Message } from "./message.js";
import type { RenderOptions } from "./render-options.js";
import { type RoleObstacle, roleObstacleText } from "./role-obstacle.js";
import { lines, small, timestamp } from "./text.js";

/** A trouble that has not been mended, with its cause. */
export interface Finding {
  readonly trouble: Trouble;
  /**
   * Why the trouble persists: an obstacle, "refused" if the bot can see no reason, or "unchecked" if Discord could not
   * be asked. Null if the trouble's own sentence already says all that is left to do.
   */
  readonly cause: RoleObstacle | "refused" | "unchecked" | null;
}

/** The channel to report. Threads share their parent's permissions, so missing ones are reported once, for the parent. */
function channelOf({ trouble, cause }: Finding): string {
  return typeof cause === "object" && cause?.kind === "permissions" ? cause.channelId : trouble.channelId;
}

export function sameTrouble(one: Finding, other: Finding): boolean {
  return one.trouble.kind === other.trouble.kind && channelOf(one) === channelOf(other);
}

function causeText(t: Translate, { trouble: { kind, at, code }, cause }: Finding): string | null {
  if (cause === null) return null;
  if (cause === "unchecked") return t("trouble.unchecked");
  if (cause === "refused") return t("trouble.refused", { time: timestamp(at ?? 0), code: code ?? 0 });
  return cause.kind === "gone" && kind !== "puzzle" ? t("trouble.repost") : roleObstacleText(t, cause);
}

function findingText(t: Translate, finding: Finding): string {
  const what = t(`trouble.${finding.trouble.kind}`, { channel: `<#${channelOf(finding)}>` });
  return ["⚠️", what, causeText(t, finding)].filter(Boolean).join(" ");
}

/** A line for each trouble, as many as fit into `room` characters, and the findings that those cover. */
export function troubleLines(
  t: Translate,
  findings: readonly Finding[],
  room: number,
): { text: string | null; shown: Finding[] } {
  const more = small(t("trouble.more"));
  const shown: Finding[] = [];
  const texts: string[] = [];
  for (const finding of findings) {
    if (!shown.some((other) => sameTrouble(other, finding))) {
      const text = findingText(t, finding);
      if (lines(...texts, text, more).length > room) continue;
      texts.push(text);
    }
    shown.push(finding);
  }
  return { text: lines(...texts, shown.length < findings.length && more) || null, shown };
}

/** How many characters the list of troubles may take in a notice of its own. */
export const NOTICE_ROOM = 1600;

export function troubleNoticeView({ t }: RenderOptions, findings: readonly Finding[]): Message {
  return { content: lines(troubleLines(t, findings, NOTICE_ROOM).text, small(t("trouble.help"))) };
}
