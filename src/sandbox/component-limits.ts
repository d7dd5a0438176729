import { assertLength, assertValid } from "./api-error.js";
import { attachmentName, COMPONENT, CONTROL_TYPES, controlsOf, flatten, textsOf } from "./components.js";
import type { Component, MediaItem } from "./types.js";

// Unless a rule names another source, it is from components/reference.mdx.

const { row, button, stringSelect, section, text, thumbnail, gallery, file, separator, container } =
  COMPONENT;
const IN_CONTAINER: readonly number[] = [row, text, section, gallery, separator, file];
const MAX_COMPONENTS = 40;
/** Discord's OpenAPI file has this for one text display. discord-userdoccers reports it for their sum too. */
const MAX_TEXT = 4000;

export function checkLegacyComponents(tree: readonly Component[]): void {
  assertValid(
    tree.every(({ type }) => type === row),
    "a message without the Components V2 flag holds only rows",
  );
  assertValid(tree.length <= 5, "more than 5 rows");
  checkTree(tree, []);
}

export function checkV2Components(tree: readonly Component[], fileNames: readonly string[]): void {
  // The docs say "40 total components", which is taken to include the nested ones.
  assertChildren(tree, [...IN_CONTAINER, container], MAX_COMPONENTS, "a message");
  const count = flatten(tree).length;
  assertValid(count <= MAX_COMPONENTS, `${count} components are more than ${MAX_COMPONENTS}`);
  assertLength(textsOf(tree).join(""), 0, MAX_TEXT, "the text displays");
  checkTree(tree, fileNames);
}

function checkTree(tree: readonly Component[], fileNames: readonly string[]): void {
  for (const part of flatten(tree)) checkPart(part, fileNames);
  const customIds = controlsOf(tree).map((part) => part.custom_id);
  assertValid(new Set(customIds).size === customIds.length, "a custom_id is repeated");
  // An id of 0 counts as none.
  const ids = flatten(tree).flatMap(({ id }) => id || []);
  assertValid(new Set(ids).size === ids.length, "a component's id is repeated");
}

function assertChildren(
  children: readonly Component[],
  types: readonly number[],
  max: number,
  parent: string,
): void {
  assertValid(children.length >= 1 && children.length <= max, `${parent} holds 1 to ${max} components`);
  for (const { type } of children) assertValid(types.includes(type), `${parent} cannot hold type ${type}`);
}

function checkPart(part: Component, fileNames: readonly string[]): void {
  const { components: children = [], items = [] } = part;
  switch (part.type) {
    case row:
      assertChildren(children, CONTROL_TYPES, 5, "a row");
      assertValid(
        children.length === 1 || children.every(({ type }) => type === button),
        "a menu needs a row of its own",
      );
      break;
    case section:
      assertChildren(children, [text], 3, "a section");
      assertChildren(part.accessory ? [part.accessory] : [], [button, thumbnail], 1, "an accessory");
      break;
    case container:
      assertChildren(children, IN_CONTAINER, MAX_COMPONENTS, "a container");
      break;
    case text:
      // The OpenAPI file asks for at least one character. Blanks are assumed not to count, as in a message's content.
      assertLength(part.content?.trim(), 1, MAX_TEXT, "a text display");
      break;
    case gallery:
      assertValid(items.length >= 1 && items.length <= 10, "a gallery holds 1 to 10 items");
      for (const item of items) checkMedia(item, fileNames);
      break;
    case thumbnail:
      checkMedia(part, fileNames);
      break;
    case file:
      assertAttached(attachmentName(part.file?.url), fileNames);
      break;
    case separator:
      assertValid([1, 2].includes(part.spacing ?? 1), "a separator's spacing is 1 or 2");
      break;
    default:
      checkControl(part);
  }
}

function assertAttached(name: string | undefined, fileNames: readonly string[]): void {
  assertValid(name && fileNames.includes(name), `attachment://${name ?? ""} names no attachment`);
}

function checkMedia({ media, description }: MediaItem, fileNames: readonly string[]): void {
  if (!/^https?:\/\//.test(media?.url ?? "")) assertAttached(attachmentName(media?.url), fileNames);
  // The OpenAPI file refuses empty alt text.
  if (typeof description === "string") assertLength(description, 1, 1024, "alt text");
}

function checkControl({
  type,
  custom_id,
  label,
  emoji,
  placeholder,
  options = [],
  default_values = [],
  max_values = 1,
}: Component): void {
  assertLength(custom_id, 1, 100, "custom_id");
  assertLength(placeholder, 0, 150, "a placeholder");
  if (type === button) assertLength(label, emoji ? 0 : 1, 80, "a button's label");
  // The OpenAPI file wants the name even beside an id.
  if (emoji) assertLength(emoji.name, 1, 32, "an emoji's name");
  assertValid(
    max_values <= 25 &&
      default_values.length + options.filter((option) => option.default).length <= max_values,
    "too many defaults",
  );
  if (type !== stringSelect) return;
  assertValid(options.length >= 1 && options.length <= 25, "a menu holds 1 to 25 options");
  assertValid(
    new Set(options.map(({ value }) => value)).size === options.length,
    "an option's value is repeated",
  );
  for (const option of options) {
    assertLength(option.label, 1, 100, "an option's label");
    assertLength(option.value, 1, 100, "an option's value");
    assertLength(option.description, 0, 100, "an option's description");
  }
}
