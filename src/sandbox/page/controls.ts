import { COMPONENT } from "../components.js";
import type { Component } from "../types.js";
import { element } from "./dom.js";
import { drawEmoji, type MessageScene } from "./markup.js";

function optionsOf(
  { type, options = [], default_values = [] }: Component,
  { users, channels, roles, message }: MessageScene,
): NonNullable<Component["options"]> {
  const listOf = (
    things: readonly { id: string; name: string }[],
    sign: string,
  ): NonNullable<Component["options"]> =>
    things.map(({ id, name }) => ({
      label: sign + name,
      value: id,
      default: default_values.some((each) => each.id === id),
    }));
  if (type === COMPONENT.userSelect) return listOf(users, "");
  if (type === COMPONENT.roleSelect) return listOf(roles, "@");
  if (type !== COMPONENT.channelSelect) return options;
  const server = channels.find(({ id }) => id === message.channelId)?.guildId;
  return listOf(
    channels.filter(({ guildId, parentId }) => guildId && guildId === server && !parentId),
    "#",
  );
}

function button(
  { custom_id = "", style, label, emoji, disabled = false }: Component,
  scene: MessageScene,
): Node {
  const icon = emoji && drawEmoji(emoji);
  if (icon && label) icon.ariaHidden = "true";
  const drawn = element(
    "button",
    { className: `style-${style}`, disabled, onclick: () => scene.use(custom_id, []) },
    icon,
    label && element("span", { className: "label" }, label),
  );
  drawn.dataset.id = custom_id;
  return drawn;
}

function menu(part: Component, scene: MessageScene): Node {
  const { custom_id = "", placeholder = "", disabled = false } = part;
  const options = optionsOf(part, scene).map(({ label, value, default: selected = false }) =>
    element("option", { value, selected }, label),
  );
  const select = element(
    "select",
    { ariaLabel: placeholder, disabled },
    element("option", { value: "", hidden: part.min_values !== 0 }, placeholder),
    ...options,
  );
  select.onchange = () => scene.use(custom_id, select.value ? [select.value] : []);
  select.dataset.id = custom_id;
  return select;
}

/** Each control sits in a slot, which can hold the focus while the control is disabled. */
export function drawRow(controls: readonly Component[], scene: MessageScene): HTMLElement {
  const slots = controls.map((part) =>
    element("span", { className: "slot" }, (part.type === COMPONENT.button ? button : menu)(part, scene)),
  );
  return element("div", { className: "row" }, ...slots);
}
