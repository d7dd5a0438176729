import type { ShownFile } from "../types.js";
import { element } from "./dom.js";

export function drawDownload({ name, url, size }: ShownFile): HTMLElement {
  return element(
    "a",
    { className: "file", download: name, href: url },
    name,
    element("span", { className: "small" }, `${(size / 1024).toFixed(2)} KB`),
  );
}

/** Draws a picture, sized before it loads so that nothing below it jumps, or else a link to the file. */
export function drawAttachment(file: ShownFile, alt: string = file.description ?? file.name): HTMLElement {
  if (!file.picture) return drawDownload(file);
  const image = element("img", { className: "picture", alt, src: file.url });
  image.style.aspectRatio = `${file.picture.width} / ${file.picture.height}`;
  return image;
}
