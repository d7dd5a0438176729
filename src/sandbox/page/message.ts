import type { Component, Message } from "../types.js";
import { element } from "./dom.js";
import { markup, type Names } from "./markup.js";

export type Use = (message: Message, customId: string, values: string[]) => void;

const TYPE = { button: 2, userSelect: 5, channelSelect: 8 };

function optionsOf(
  { type, options = [], default_values = [] }: Component,
  { users, channels }: Names,
): NonNullable<Component["options"]> {
  if (type === TYPE.userSelect) return users.map(({ id, name }) => ({ label: name, value: id }));
  if (type !== TYPE.channelSelect) return options;
  const listed = channels.filter(({ guildId, parentId }) => guildId && !parentId);
  return listed.map(({ id, name }) => ({
    label: `#${name}`,
    value: id,
    default: default_values.some((each) => each.id === id),
  }));
}

function control(part: Component, names: Names, use: (values: string[]) => void): Node {
  if (part.type === TYPE.button) {
    return element(
      "button",
      { className: `style-${part.style}`, disabled: Boolean(part.disabled), onclick: () => use([]) },
      part.label,
    );
  }
  const options = optionsOf(part, names).map(({ label, value, default: selected = false }) =>
    element("option", { value, selected }, label),
  );
  const emptyOption = element("option", { value: "", hidden: part.min_values !== 0 }, part.placeholder);
  const menu = element(
    "select",
    { ariaLabel: part.placeholder ?? "", onchange: () => use(menu.value ? [menu.value] : []) },
    emptyOption,
    ...options,
  );
  return menu;
}

function attachment({ name, base64 }: Message["files"][number]): Node {
  if (name.endsWith(".png"))
    return element("img", { className: "picture", alt: name, src: `data:image/png;base64,${base64}` });
  return element(
    "a",
    { className: "file", download: name, href: `data:application/octet-stream;base64,${base64}` },
    name,
  );
}

export function drawMessage(message: Message, names: Names, use: Use): HTMLElement {
  const { id, askedBy, onlyFor, content, embeds, files, components, loading } = message;
  const asker = names.users.find((user) => user.id === askedBy?.userId);
  const thread = names.channels.find((channel) => channel.id === id);
  return element(
    "article",
    { className: onlyFor ? "private" : "" },
    askedBy?.command &&
      element(
        "div",
        { className: "asked" },
        `${asker?.name} used `,
        element("span", { className: "mention" }, askedBy.command),
      ),
    element(
      "div",
      { className: "author" },
      element("span", { className: "avatar" }, "K"),
      element("strong", {}, "Kalah"),
      element("span", { className: "tag" }, "APP"),
    ),
    element("div", { className: "content" }, ...(loading ? ["Kalah is thinking…"] : markup(content, names))),
    ...embeds.map(({ description = "" }) =>
      element("div", { className: "embed" }, ...markup(description, names)),
    ),
    ...files.map(attachment),
    ...components.map((row) =>
      element(
        "div",
        { className: "row" },
        ...(row.components ?? []).map((part) =>
          control(part, names, (values) => use(message, part.custom_id ?? "", values)),
        ),
      ),
    ),
    thread && element("a", { className: "file", onclick: () => names.open(id) }, `Thread: ${thread.name}`),
    onlyFor && element("div", { className: "line small" }, "Only you can see this"),
  );
}
