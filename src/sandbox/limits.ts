import { ApiError, assertLength, assertValid } from "./api-error.js";
import { checkLegacyComponents, checkV2Components } from "./component-limits.js";
import { textsOf } from "./components.js";
import type { CommandOption, MessageBody } from "./types.js";

const LOCALES = new Set(
  `id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko`.split(
    " ",
  ),
);
export const COMPONENTS_V2 = 32768;
export const USER_COMMAND = 2;
/**
 * Discord's clients reportedly hide emojis, mentions and other markup after this many, though the API accepts
 * more.
 */
const MAX_RENDERED = 100;

/** Checks a whole message. For an edit, that is the body together with what the edit leaves in place. */
export function checkMessage(body: MessageBody, files: number): void {
  const { components = [], embeds = [], attachments = [], allowed_mentions: mentions } = body;
  const v2 = Boolean((body.flags ?? 0) & COMPONENTS_V2);
  const content = v2 ? textsOf(components).join("\n") : (body.content ?? "");
  if (!content.trim() && components.length + embeds.length + files === 0)
    throw new ApiError(400, 50006, "Cannot send an empty message");
  if (v2) {
    // resources/message.mdx, Create Message and Edit Message: empty means null and [].
    assertValid(typeof body.content !== "string", "a Components V2 message has no content");
    assertValid(embeds.length === 0, "a Components V2 message has no embeds");
    checkV2Components(
      components,
      attachments.map(({ filename }) => filename),
    );
  } else {
    assertLength(content, 0, 2000, "content");
    checkLegacyComponents(components);
  }
  assertLength(body.nonce, 0, 25, "nonce");
  const rendered =
    content.match(/<a?:\w+:\d+>|<[@#t][^>]+>|\p{Emoji_Presentation}|\u20e3|`[^`]+`|\*\*.+?\*\*/gu) ?? [];
  assertValid(rendered.length <= MAX_RENDERED, `${rendered.length} markup elements would not all be shown`);
  for (const kind of ["users", "roles"] as const) {
    const ids = mentions?.[kind] ?? [];
    assertValid(!(mentions?.parse?.includes(kind) && ids.length > 0), `allowed_mentions names ${kind} twice`);
    assertValid(ids.length <= 100 && ids.every((id) => /^\d+$/.test(id)), `allowed_mentions.${kind}`);
  }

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

/**
 * Unlike a slash command's, this name may have capitals and spaces (interactions/application-commands.mdx, User
 * Commands).
 */
function checkUserCommand({ name, name_localizations: names, description, options }: CommandOption): void {
  assertValid(longestTranslation(name, names) <= 32, `"${name}" has a name of more than 32 characters`);
  assertValid(!description && !options?.length, "a user command has no description and no options");
}

export function checkCommands(all: readonly CommandOption[]): void {
  const onUsers = all.filter(({ type }) => type === USER_COMMAND);
  checkSiblings(onUsers, 15);
  onUsers.forEach(checkUserCommand);
  const commands = all.filter(({ type }) => type !== USER_COMMAND);
  checkSiblings(commands, 100);
  for (const command of commands)
    assertValid(
      commandSize(command) <= 8000,
      `the command has ${commandSize(command)} characters, more than 8000`,
    );
}
