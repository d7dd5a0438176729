import { assertLength, assertValid } from "./api-error.js";
import { COMPONENT } from "./components.js";
import type { Modal, TextInput } from "./types.js";

// From interactions/receiving-and-responding.mdx (Modal) and components/reference.mdx (Label, Text Input).

const MAX_TEXT = 4000;

export function checkModal({ custom_id, title, components = [] }: Partial<Modal>): void {
  assertLength(custom_id, 1, 100, "a modal's custom_id");
  assertLength(title, 1, 45, "a modal's title");
  assertValid(components.length >= 1 && components.length <= 5, "a modal holds 1 to 5 components");
  for (const { type, label, description, component } of components) {
    assertValid(
      type === COMPONENT.label && component?.type === COMPONENT.textInput,
      "the stand-in's modals hold only text inputs in labels",
    );
    assertLength(label, 1, 45, `the label "${label}"`);
    // The OpenAPI file refuses an empty description.
    if (typeof description === "string")
      assertLength(description, 1, 100, `the description "${description}"`);
    checkInput(component);
  }
  const names = components.map(({ component }) => component.custom_id);
  assertValid(new Set(names).size === names.length, "a custom_id is repeated");
}

function checkInput(input: TextInput): void {
  const { custom_id, style, placeholder, value, min_length: min = 0, max_length: max = MAX_TEXT } = input;
  assertLength(custom_id, 1, 100, "custom_id");
  assertValid(style === 1 || style === 2, "a text input's style is 1 or 2");
  assertValid(!("label" in input), "a text input in a label has no label of its own");
  assertValid(
    min >= 0 && max >= Math.max(1, min) && max <= MAX_TEXT,
    "a text input takes 0 to 4000 characters",
  );
  assertLength(placeholder, 0, 100, "a placeholder");
  // The docs limit a value only to 4000 characters. One outside its own input's limits is assumed to be refused too.
  if (value) assertLength(value, min, max, "a text input's value");
}

/**
 * The data of a submit. An input that `typed` leaves out keeps its pre-filled text. Throws for what Discord's
 * client would not let somebody send.
 */
export function submitData(modal: Modal, typed: Readonly<Record<string, string>>): object {
  for (const name of Object.keys(typed))
    if (!modal.components.some(({ component }) => component.custom_id === name))
      throw new Error(`The form has no input "${name}".`);
  const components = modal.components.map(({ type, label, component }, index) => {
    const { custom_id, style, required = true, min_length: min = 0, max_length: max = MAX_TEXT } = component;
    const value = typed[custom_id] ?? component.value ?? "";
    if (required && value === "") throw new Error(`"${label}" must be filled in.`);
    if (value && (value.length < min || value.length > max))
      throw new Error(`"${label}" takes ${min} to ${max} characters.`);
    if (style === 1 && value.includes("\n")) throw new Error(`"${label}" takes one line.`);
    return {
      type,
      id: 2 * index + 1,
      component: { type: component.type, id: 2 * index + 2, custom_id, value },
    };
  });
  return { custom_id: modal.custom_id, components };
}
