import { ApiError, assertValid } from "./api-error.js";
import type { CommandOption, Component, MessageBody } from "./types.js";

const LOCALES = new Set(
  `id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko`.split(
    " ",
  ),
);
const BUTTON = 2;
const STRING_SELECT = 3;
const COMPONENTS_V2 = 32768;
/**
 * Discord's clients reportedly hide emojis, mentions and other markup after this many, though the API accepts
 * more.
 */
const MAX_RENDERED = 100;

function assertLength(text: string | undefined, min: number, max: number, name: string): void {
  const length = text?.length ?? 0;
  assertValid(length >= min && length <= max, `${name} must have ${min} to ${max} characters, not ${length}`);
}

export function checkMessage(body: MessageBody, files: number): void {
  const { content = "", components = [], embeds = [], allowed_mentions: mentions } = body;
  assertValid(!((body.flags ?? 0) & COMPONENTS_V2), "the stand-in does not carry Components V2");
  if (!content.trim() && components.length + embeds.length + files === 0)
    throw new ApiError(400, 50006, "Cannot send an empty message");
  assertLength(content, 0, 2000, "content");
  assertLength(body.nonce, 0, 25, "nonce");
  const rendered =
    content.match(/<a?:\w+:\d+>|<[@#t][^>]+>|\p{Emoji_Presentation}|\u20e3|`[^`]+`|\*\*.+?\*\*/gu) ?? [];
  assertValid(rendered.length <= MAX_RENDERED, `${rendered.length} markup elements would not all be shown`);
  assertValid(
    !(mentions?.parse?.includes("users") && mentions.users?.length),
    "allowed_mentions names users twice",
  );
  assertValid(
    (mentions?.users?.length ?? 0) <= 100 && (mentions?.users ?? []).every((id) => /^\d+$/.test(id)),
    "allowed_mentions.users",
  );

  assertValid(embeds.length <= 10, "more than 10 embeds");
  for (const { title, description } of embeds) {
    assertLength(title, 0, 256, "an embed's title");
    assertLength(description, 0, 4096, "an embed's description");
  }
  assertLength(
    embeds.map(({ title = "", description = "" }) => title + description).join(""),
    0,
    6000,
    "the embeds",
  );

  assertValid(components.length <= 5, "more than 5 rows");
  for (const { type, components: row } of components) {
    assertValid(type === 1 && row.length >= 1 && row.length <= 5, "a row holds 1 to 5 buttons");
    assertValid(
      row.length === 1 || row.every((part) => part.type === BUTTON),
      "a menu needs a row of its own",
    );
    for (const part of row) checkComponent(part);
  }
  const ids = components.flatMap((row) => row.components.map((part) => part.custom_id));
  assertValid(new Set(ids).size === ids.length, "a custom_id is repeated");
}

function checkComponent({
  type,
  custom_id,
  label,
  placeholder,
  options = [],
  default_values = [],
  max_values = 1,
}: Component): void {
  assertLength(custom_id, 1, 100, "custom_id");
  assertLength(placeholder, 0, 150, "a placeholder");
  if (type === BUTTON) assertLength(label, 1, 80, "a button's label");
  assertValid(
    max_values <= 25 &&
      default_values.length + options.filter((option) => option.default).length <= max_values,
    "too many defaults",
  );
  if (type !== STRING_SELECT) return;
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

export function checkChoices(choices: NonNullable<CommandOption["choices"]>): void {
  assertValid(choices.length <= 25, "more than 25 choices");
  for (const { name, value, name_localizations } of choices) {
    longestTranslation(name, name_localizations);
    assertLength(String(value), 1, 100, "a choice's value");
  }
}

/**
 * Checks every translation, and returns the length of the longest, which is what Discord counts towards a
 * command's size.
 */
function longestTranslation(text: string, translations: Record<string, string> = {}): number {
  for (const locale of Object.keys(translations))
    assertValid(LOCALES.has(locale), `${locale} is not a locale`);
  const all = [text, ...Object.values(translations)];
  for (const each of all) assertLength(each, 1, 100, `"${each}"`);
  return Math.max(...all.map(({ length }) => length));
}

function commandSize({
  name,
  description,
  description_localizations,
  choices = [],
  options = [],
  autocomplete,
}: CommandOption): number {
  assertValid(/^[-_'\p{Ll}\p{Lo}\p{N}]{1,32}$/u.test(name), `"${name}" is not a valid name`);
  assertValid(!(autocomplete && choices.length > 0), "choices and autocomplete together");
  checkChoices(choices);
  checkSiblings(options, 25);
  const firstOptional = options.findIndex(({ required }) => !required);
  assertValid(
    firstOptional < 0 || options.slice(firstOptional).every(({ required }) => !required),
    "a required option follows an optional one",
  );
  const sizes = [
    ...options.map(commandSize),
    ...choices.map(
      (choice) => longestTranslation(choice.name, choice.name_localizations) + String(choice.value).length,
    ),
  ];
  return sizes.reduce(
    (sum, size) => sum + size,
    name.length + longestTranslation(description, description_localizations),
  );
}

function checkSiblings(options: readonly CommandOption[], max: number): void {
  assertValid(
    options.length <= max && new Set(options.map(({ name }) => name)).size === options.length,
    `at most ${max} names, all different`,
  );
}

export function checkCommands(commands: readonly CommandOption[]): void {
  checkSiblings(commands, 100);
  for (const command of commands)
    assertValid(
      commandSize(command) <= 8000,
      `the command has ${commandSize(command)} characters, more than 8000`,
    );
}
