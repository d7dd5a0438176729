import { attachmentName, COMPONENT } from "../components.js";
import type { Component, MediaItem, ShownFile } from "../types.js";
import { drawRow } from "./controls.js";
import { element } from "./dom.js";
import { drawAttachment, drawDownload } from "./files.js";
import { type MessageScene, markup } from "./markup.js";

function fileAt(url: string | undefined, { message }: MessageScene): ShownFile | undefined {
  return message.files.find(({ name }) => name === attachmentName(url));
}

/** The page loads nothing from elsewhere, so it shows other addresses as text. */
function drawMedia({ media, description }: MediaItem, scene: MessageScene): HTMLElement {
  const file = fileAt(media?.url, scene);
  if (file) return drawAttachment(file, description ?? undefined);
  return element("div", { className: "file" }, description ?? media?.url);
}

function drawComponent(part: Component, scene: MessageScene): HTMLElement | undefined {
  const { components: children = [], items = [] } = part;
  switch (part.type) {
    case COMPONENT.row:
      return drawRow(children, scene);
    case COMPONENT.text:
      return element("div", { className: "content" }, ...markup(part.content ?? "", scene));
    case COMPONENT.section:
      return element(
        "div",
        { className: "section" },
        drawComponents(children, scene),
        part.accessory && drawComponent(part.accessory, scene),
      );
    case COMPONENT.thumbnail:
      return element("div", { className: "thumbnail" }, drawMedia(part, scene));
    case COMPONENT.gallery:
      return element("div", { className: "gallery" }, ...items.map((item) => drawMedia(item, scene)));
    case COMPONENT.file: {
      const file = fileAt(part.file?.url, scene);
      return file && drawDownload(file);
    }
    case COMPONENT.separator:
      return element(part.divider === false ? "div" : "hr", {
        className: `separator spacing-${part.spacing ?? 1}`,
      });
    case COMPONENT.container: {
      const box = drawComponents(children, scene);
      box.classList.add("container");
      if (typeof part.accent_color === "number")
        box.style.borderLeft = `4px solid #${part.accent_color.toString(16).padStart(6, "0")}`;
      return box;
    }
    default:
      // A section's button, which has no row around it.
      return drawRow([part], scene);
  }
}

export function drawComponents(tree: readonly Component[], scene: MessageScene): HTMLElement {
  return element("div", { className: "stack" }, ...tree.map((part) => drawComponent(part, scene)));
}
