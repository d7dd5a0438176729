import type { Component } from "./types.js";

/** From components/reference.mdx, Component Types. */
export const COMPONENT = {
  row: 1,
  button: 2,
  stringSelect: 3,
  textInput: 4,
  userSelect: 5,
  roleSelect: 6,
  mentionableSelect: 7,
  channelSelect: 8,
  section: 9,
  text: 10,
  thumbnail: 11,
  gallery: 12,
  file: 13,
  separator: 14,
  container: 17,
  label: 18,
} as const;

export const CONTROL_TYPES: readonly number[] = [
  COMPONENT.button,
  COMPONENT.stringSelect,
  COMPONENT.userSelect,
  COMPONENT.roleSelect,
  COMPONENT.mentionableSelect,
  COMPONENT.channelSelect,
];

/** Every component of a tree, in reading order. */
export function flatten(tree: readonly Component[]): Component[] {
  const all: Component[] = [];
  const visit = (part: Component): void => {
    all.push(part);
    part.components?.forEach(visit);
    if (part.accessory) visit(part.accessory);
  };
  tree.forEach(visit);
  return all;
}

/** The buttons and menus of a tree. */
export function controlsOf(tree: readonly Component[]): Component[] {
  return flatten(tree).filter(({ type }) => CONTROL_TYPES.includes(type));
}

/** The content of each text display. */
export function textsOf(tree: readonly Component[]): string[] {
  return flatten(tree).flatMap(({ type, content = "" }) => (type === COMPONENT.text ? content : []));
}

/** The file that an `attachment://` address names, or undefined for any other address. */
export function attachmentName(url: string | undefined): string | undefined {
  return /^attachment:\/\/(.*)$/.exec(url ?? "")?.[1];
}
