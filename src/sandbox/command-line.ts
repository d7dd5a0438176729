import type { InteractionRecord, OptionValue } from "./interactions.js";
import { USER_COMMAND } from "./limits.js";
import type { StandIn } from "./stand-in.js";
import type { Channel, CommandOption, Suggestion, User, UserCommand } from "./types.js";
import type { World } from "./world.js";

// Parses and autocompletes a line such as "/kalah challenge opponent:@Somebody seeds:6", as Discord's
// message box does. It knows only the commands that the bot has registered.

const TYPE = { string: 3, integer: 4, boolean: 5, user: 6 };

/** A line that Discord's client would refuse to send. */
export class InvalidCommandLine extends Error {}

interface Line {
  readonly command: CommandOption | undefined;
  readonly subcommand: CommandOption | undefined;
  readonly typed: readonly { option: CommandOption; text: string }[];
  /** What follows the subcommand but belongs to no option. */
  readonly unnamedText: string;
}

function parseLine(world: World, line: string): Line {
  const [, name, sub, rest = ""] = /^\s*\/(\S*)\s*(\S*)(.*)$/s.exec(line) ?? [];
  const command = world.commands.find(
    (each) => each.type !== USER_COMMAND && each.name === name?.toLowerCase(),
  );
  const subcommand = command?.options?.find((each) => each.name === sub?.toLowerCase());
  const options = subcommand?.options ?? [];
  const [unnamedText = "", ...parts] = rest.split(/\s([a-z]+):/);
  const typed = parts.flatMap((part, index) => {
    if (index % 2 === 1) return [];
    const option = options.find((each) => each.name === part);
    if (!option) throw new InvalidCommandLine(`There is no option "${part}" here.`);
    return { option, text: (parts[index + 1] ?? "").trim() };
  });
  return { command, subcommand, typed, unnamedText: unnamedText.trim() };
}

/** The choices that the client can list without asking the bot, or null if the option has none. */
function choicesOf(
  world: World,
  option: CommandOption,
): { label: string; text: string; value: OptionValue["value"] }[] | null {
  if (option.type === TYPE.user)
    return [...world.users.values()].map(({ id, name }) => ({
      label: `@${name}`,
      text: `@${name}`,
      value: id,
    }));
  if (option.type === TYPE.boolean)
    return [true, false].map((value) => ({ label: String(value), text: String(value), value }));
  return option.choices?.map(({ name, value }) => ({ label: name, text: String(value), value })) ?? null;
}

function parseOption(world: World, { option, text }: Line["typed"][number]): OptionValue {
  const { name, type, min_value = -Infinity, max_value = Infinity, max_length = 6000 } = option;
  const choices = choicesOf(world, option);
  if (choices) {
    const matchesText = (name: unknown): boolean =>
      String(name).replace(/^@/, "").toLowerCase() === text.replace(/^@/, "").toLowerCase();
    const choice = choices.find(({ label, value }) => matchesText(label) || matchesText(value));
    if (!choice)
      throw new InvalidCommandLine(
        `"${name}" must be one of: ${choices.map((each) => each.text).join(", ")}.`,
      );
    return { name, type, value: choice.value };
  }
  if (type !== TYPE.integer) {
    if (text === "" || text.length > max_length)
      throw new InvalidCommandLine(`"${name}" takes 1 to ${max_length} characters.`);
    return { name, type, value: text };
  }
  if (!/^-?\d+$/.test(text) || Number(text) < min_value || Number(text) > max_value) {
    throw new InvalidCommandLine(`"${name}" must be a whole number from ${min_value} to ${max_value}.`);
  }
  return { name, type, value: Number(text) };
}

export function sendLine(
  { world, interactions }: StandIn,
  user: User,
  channel: Channel,
  line: string,
): InteractionRecord {
  const { command, subcommand, typed, unnamedText } = parseLine(world, line);
  if (!command)
    throw new InvalidCommandLine(`There is no such command. Start with /${world.commands[0]?.name}.`);
  if (!subcommand)
    throw new InvalidCommandLine(
      `Follow /${command.name} with one of: ${command.options?.map(({ name }) => name).join(", ")}.`,
    );
  const unused = subcommand.options?.find((option) => !typed.some((each) => each.option === option));
  if (unnamedText && !unused) throw new InvalidCommandLine(`"${unnamedText}" belongs to no option.`);
  const options = [...(unnamedText && unused ? [{ option: unused, text: unnamedText }] : []), ...typed].map(
    (each) => parseOption(world, each),
  );
  const missing = subcommand.options?.find(
    ({ name, required }) => required && !options.some((each) => each.name === name),
  );
  if (missing) throw new InvalidCommandLine(`"${missing.name}" is required.`);
  return interactions.command(user, channel, command.name, subcommand.name, options);
}

/** What the menu on a user offers under Apps. */
export function userCommandsFor(world: World, { locale }: User): UserCommand[] {
  return world.commands
    .filter(({ type }) => type === USER_COMMAND)
    .map(({ name, name_localizations: names }) => ({ name, label: names?.[locale] ?? name }));
}

/** Picks a command from the menu on a user, by its name or its label. */
export function sendUserCommand(
  { world, interactions }: StandIn,
  user: User,
  channel: Channel,
  picked: string,
  target: User,
): InteractionRecord {
  const command = userCommandsFor(world, user).find(({ name, label }) => picked === name || picked === label);
  if (!command) throw new InvalidCommandLine(`The menu on a user has no "${picked}".`);
  return interactions.userCommand(user, channel, command.name, target);
}

export async function suggestFor(
  standIn: StandIn,
  user: User,
  channel: Channel,
  line: string,
): Promise<Suggestion[]> {
  const { world } = standIn;
  const { command, subcommand, typed, unnamedText } = parseLine(world, line);
  const about = (option: CommandOption): string =>
    option.description_localizations?.[user.locale] ?? option.description;
  if (!command || !subcommand || !/^\s*\S+\s+\S+\s/.test(line)) {
    const all = world.commands.flatMap(({ name, options = [] }) =>
      options.map((sub) => ({
        label: `/${name} ${sub.name}`,
        about: about(sub),
        line: `/${name} ${sub.name} `,
      })),
    );
    return all.filter(({ label }) => label.startsWith(line.trim().toLowerCase()));
  }

  const last =
    typed.at(-1) ??
    (unnamedText.startsWith("@") && subcommand.options?.[0]
      ? { option: subcommand.options[0], text: unnamedText }
      : undefined);
  const [, word = ""] = /\s([a-z]*)$/.exec(line) ?? [];
  const typingOptionName = /\s[a-z]*$/.test(line) && !/:\s+[a-z]*$/.test(line);
  const beforeWord = line.slice(0, line.length - word.length);
  const names = (subcommand.options ?? [])
    .filter((option) => option !== last?.option && !typed.some((each) => each.option === option))
    .filter(({ name }) => typingOptionName && name.startsWith(word))
    .map((option) => ({ label: option.name, about: about(option), line: `${beforeWord}${option.name}:` }));
  // A last word may begin an option's name, or go on with a value such as "3 jours".
  if (!last || (typingOptionName && !(word && last.option.autocomplete))) return names;

  const prefix = line.trimEnd().slice(0, line.trimEnd().length - last.text.length);
  const known = choicesOf(world, last.option)?.filter(({ label, text }) =>
    `${label} ${text}`.toLowerCase().includes(last.text.toLowerCase()),
  );
  if (known || !last.option.autocomplete)
    return (known ?? []).map(({ label, text }) => ({ label, about: "", line: `${prefix}${text} ` }));
  const focused = { name: last.option.name, type: TYPE.string, value: last.text, focused: true };
  const exchange = standIn.interactions.command(user, channel, command.name, subcommand.name, [
    ...typed.slice(0, -1).map((each) => parseOption(world, each)),
    focused,
  ]);
  await exchange.answered;
  return [
    ...names,
    ...exchange.choices.map(({ name, value }) => ({ label: name, about: "", line: `${prefix}${value} ` })),
  ];
}
