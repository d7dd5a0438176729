import { COMPONENT } from "../components.js";
import type { Component } from "../types.js";
import { element } from "./dom.js";
import { drawEmoji, type Scene } from "./markup.js";

function optionsOf(
  { type, options = [], default_values = [] }: Component,
  { users, channels }: Scene,
): NonNullable<Component["options"]> {
  if (type === COMPONENT.userSelect) return users.map(({ id, name }) => ({ label: name, value: id }));
  if (type !== COMPONENT.channelSelect) return options;
  const listed = channels.filter(({ guildId, parentId }) => guildId && !parentId);
  return listed.map(({ id, name }) => ({
    label: `#${name}`,
    value: id,
    default: default_values.some((each) => each.id === id),
  }));
}

function button({ custom_id = "", style, label, emoji, disabled = false }: Component, scene: Scene): Node {
  const icon = emoji && drawEmoji(emoji);
  if (icon && label) icon.ariaHidden = "true";
  return element(
    "button",
    { className: `style-${style}`, disabled, onclick: () => scene.use(custom_id, []) },
    icon,
    label && element("span", { className: "label" }, label),
  );
}

function menu(part: Component, scene: Scene): Node {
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
  return select;
}

/** Each control sits in a slot, which can hold the focus while the control is disabled. */
export function drawRow(controls: readonly Component[], scene: Scene): HTMLElement {
  const slots = controls.map((part) =>
    element("span", { className: "slot" }, (part.type === COMPONENT.button ? button : menu)(part, scene)),
  );
  return element("div", { className: "row" }, ...slots);
}
