import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";

function staysButton({ t }: RenderOptions): Row[number] {
  return button(formatId("data-stays"), t("button.data-stays"));
}

export function privacyView({ t }: RenderOptions): Message {
  return {
    content: lines(`### ${t("privacy.title")}`, t("privacy.summary")),
    rows: [
      [
        button(formatId("data-export"), t("button.data-export")),
        button(formatId("data-delete"), t("button.data-delete"), { style: "danger" }),
      ],
      [button(formatId("data-kept"), t("button.data-kept"))],
    ],
  };
}

export function dataKeptView(render: RenderOptions): Message {
  return { content: render.t("privacy.kept"), rows: [[staysButton(render)]] };
}

export function dataStaysView({ t }: RenderOptions): Message {
  return { content: lines(t("privacy.stays"), `- ${t("privacy.hash")}`, `- ${t("privacy.backups")}`) };
}

export function deleteQuestionView(render: RenderOptions): Message {
  const { t } = render;
  return {
    content: lines(t("confirm.delete"), t("privacy.remains")),
    rows: [
      [
        button(formatId("data-delete-sure"), t("button.data-delete"), { style: "danger" }),
        button(formatId("never-mind"), t("button.never-mind")),
      ],
      [staysButton(render)],
    ],
  };
}

export function dataDeletedView(render: RenderOptions): Message {
  const { t } = render;
  return { content: lines(t("privacy.deleted"), small(t("privacy.remains"))), rows: [[staysButton(render)]] };
}
