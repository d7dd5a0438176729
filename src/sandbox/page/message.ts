import { element } from "./dom.js";
import { drawAttachment } from "./files.js";
import { drawComponents } from "./layout.js";
import { channelLink, type MessageScene, markup } from "./markup.js";

/** The content, embeds and files of a message without Components V2. A V2 message shows only its components. */
function legacyParts(scene: MessageScene): Node[] {
  const { content, embeds, files } = scene.message;
  return [
    element("div", { className: "content" }, ...markup(content, scene)),
    ...embeds.map(({ description = "" }) =>
      element("div", { className: "embed" }, ...markup(description, scene)),
    ),
    ...files.map((file) => drawAttachment(file)),
  ];
}

/** What the page adds around the bot's words is in English, whatever the message's language. */
export function drawMessage(scene: MessageScene): HTMLElement {
  const { id, askedBy, onlyFor, v2, components, loading, language } = scene.message;
  const asker = scene.users.find((user) => user.id === askedBy?.userId);
  const thread = scene.channels.find((channel) => channel.id === id);
  const article = element(
    "article",
    { className: onlyFor ? "private" : "", lang: language, tabIndex: -1 },
    askedBy?.command &&
      element(
        "div",
        { className: "asked", lang: "en" },
        `${asker?.name} used `,
        element("span", { className: "mention" }, askedBy.command),
      ),
    element(
      "div",
      { className: "author", lang: "en" },
      element("span", { className: "avatar", ariaHidden: "true" }, "K"),
      element("strong", {}, "Kalah"),
      element("span", { className: "tag" }, "APP"),
    ),
    loading && element("div", { className: "line", lang: "en" }, "Kalah is thinking…"),
    ...(v2 ? [] : legacyParts(scene)),
    components.length > 0 && drawComponents(components, scene),
    thread && element("div", { className: "file", lang: "en" }, "Thread: ", channelLink(id, scene)),
    onlyFor && element("div", { className: "small note", lang: "en" }, "Only you can see this"),
  );
  article.dataset.id = id;
  return article;
}
