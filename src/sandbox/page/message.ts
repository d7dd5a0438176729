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

function authorLine(name: string, tag?: string): HTMLElement {
  return element(
    "div",
    { className: "author", lang: "en" },
    element("span", { className: "avatar", ariaHidden: "true" }, name.charAt(0)),
    element("strong", {}, name),
    tag && element("span", { className: "tag" }, tag),
  );
}

function drawChat({ message, users }: MessageScene): HTMLElement {
  return element(
    "article",
    { className: "chat", tabIndex: -1 },
    authorLine(users.find(({ id }) => id === message.authorId)?.name ?? "?"),
    element("div", { className: "content" }, element("div", { className: "line" }, message.content)),
  );
}

/** What the page adds around the bot's words is in English, whatever the message's language. */
function drawBotMessage(scene: MessageScene): HTMLElement {
  const { id, askedBy, onlyFor, v2, components, loading, language } = scene.message;
  const asker = scene.users.find((user) => user.id === askedBy?.userId);
  const thread = scene.channels.find((channel) => channel.id === id);
  return element(
    "article",
    { className: onlyFor ? "private" : "", lang: language, tabIndex: -1 },
    askedBy?.command &&
      element(
        "div",
        { className: "asked", lang: "en" },
        `${asker?.name} used `,
        element("span", { className: "mention" }, askedBy.command),
      ),
    authorLine("Kalah", "APP"),
    loading && element("div", { className: "line", lang: "en" }, "Kalah is thinking…"),
    ...(v2 ? [] : legacyParts(scene)),
    components.length > 0 && drawComponents(components, scene),
    thread && element("div", { className: "file", lang: "en" }, "Thread: ", channelLink(id, scene)),
    onlyFor && element("div", { className: "small note", lang: "en" }, "Only you can see this"),
  );
}

export function drawMessage(scene: MessageScene): HTMLElement {
  const article = scene.message.authorId ? drawChat(scene) : drawBotMessage(scene);
  article.dataset.id = scene.message.id;
  return article;
}
