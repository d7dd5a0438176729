import type { Key, Values } from "../../../i18n/translate.js";
import { formatId } from "../../interactions/custom-id.js";
import type { View } from "../../ui/message.js";
import { button } from "../../ui/message.js";

/** Asks before something that cannot be undone. */
export function confirmation(question: Key, label: Key, sureId: string, values?: Values): View {
  return ({ t }) => ({
    content: t(question, values),
    rows: [
      [button(sureId, t(label), { style: "danger" }), button(formatId("never-mind"), t("button.never-mind"))],
    ],
  });
}
