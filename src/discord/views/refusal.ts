import type { Refusal } from "../../club/refusal.js";
import type { Key, Values } from "../../i18n/translate.js";
import type { View } from "../answer.js";
import { formatId } from "../ids.js";
import { button, type Look, type Message } from "../message.js";
import { timestamp } from "../text.js";

export function channelList(ids: readonly string[]): string {
  return ids.map((id) => `<#${id}>`).join(", ");
}

export function refusalView({ t }: Look, { code, until, limit, channelIds }: Refusal): Message {
  return {
    content: t(`refusal.${code}`, {
      time: timestamp(until ?? 0),
      limit: limit ?? 0,
      channels: channelList(channelIds ?? []),
    }),
  };
}

/** Asks before something that cannot be undone. */
export function confirmation(question: Key, label: Key, sureId: string, values?: Values): View {
  return ({ t }) => ({
    content: t(question, values),
    rows: [
      [button(sureId, t(label), { style: "danger" }), button(formatId("never-mind"), t("button.never-mind"))],
    ],
  });
}
