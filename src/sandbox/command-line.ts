import type { Exchange, GivenOption } from "./interactions.js";
import type { StandIn } from "./stand-in.js";
import type { Channel, CommandOption, Suggestion, User } from "./types.js";
import type { World } from "./world.js";

// What Discord's message box does with "/kalah challenge opponent:@Somebody seeds:6".
// All that it knows of any command is what the bot has registered.

const TYPE = { string: 3, integer: 4, boolean: 5, user: 6 };

/** A line that Discord's client would not let go. */
export class InvalidCommandLine extends Error {}

interface Line {
  readonly command: CommandOption | undefined;
  readonly subcommand: CommandOption | undefined;
  readonly typed: readonly { option: CommandOption; text: string }[];
  /** What follows the subcommand but belongs to no option. */
  readonly loose: string;
}

function split(world: World, line: string): Line {
  const [, name, sub, rest = ""] = /^\s*\/(\S*)\s*(\S*)(.*)$/s.exec(line) ?? [];
  const command = world.commands.find((each) => each.name === name?.toLowerCase());
  const subcommand = command?.options?.find((each) => each.name === sub?.toLowerCase());
  const options = subcommand?.options ?? [];
  const [loose = "", ...parts] = rest.split(/\s([a-z]+):/);
  const typed = parts.flatMap((part, index) => {
    if (index % 2 === 1) return [];
    const option = options.find((each) => each.name === part);
    if (!option) throw new InvalidCommandLine(`There is no option "${part}" here.`);
    return { option, text: (parts[index + 1] ?? "").trim() };
  });
  return { command, subcommand, typed, loose: loose.trim() };
}

/** What can be picked for an option, where the client knows that itself. */
function choicesOf(
  world: World,
  option: CommandOption,
): { label: string; text: string; value: GivenOption["value"] }[] | null {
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

function given(world: World, { option, text }: Line["typed"][number]): GivenOption {
  const { name, type, min_value = -Infinity, max_value = Infinity, max_length = 6000 } = option;
  const choices = choicesOf(world, option);
  if (choices) {
    const is = (name: unknown): boolean =>
      String(name).replace(/^@/, "").toLowerCase() === text.replace(/^@/, "").toLowerCase();
    const choice = choices.find(({ label, value }) => is(label) || is(value));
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
): Exchange {
  const { command, subcommand, typed, loose } = split(world, line);
  if (!command)
    throw new InvalidCommandLine(`Only commands work here. Start with /${world.commands[0]?.name}.`);
  if (!subcommand)
    throw new InvalidCommandLine(
      `Follow /${command.name} with one of: ${command.options?.map(({ name }) => name).join(", ")}.`,
    );
  const unused = subcommand.options?.find((option) => !typed.some((each) => each.option === option));
  if (loose && !unused) throw new InvalidCommandLine(`"${loose}" belongs to no option.`);
  const options = [...(loose && unused ? [{ option: unused, text: loose }] : []), ...typed].map((each) =>
    given(world, each),
  );
  const missing = subcommand.options?.find(
    ({ name, required }) => required && !options.some((each) => each.name === name),
  );
  if (missing) throw new InvalidCommandLine(`"${missing.name}" is required.`);
  return interactions.command(user, channel, command.name, subcommand.name, options);
}

export async function suggestFor(
  standIn: StandIn,
  user: User,
  channel: Channel,
  line: string,
): Promise<Suggestion[]> {
  const { world } = standIn;
  const { command, subcommand, typed, loose } = split(world, line);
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
    (loose.startsWith("@") && subcommand.options?.[0]
      ? { option: subcommand.options[0], text: loose }
      : undefined);
  const [, word = ""] = /\s([a-z]*)$/.exec(line) ?? [];
  const naming = /\s[a-z]*$/.test(line) && !/:\s+[a-z]*$/.test(line);
  if (naming || !last) {
    const free = (subcommand.options ?? []).filter(
      (option) => option !== last?.option && !typed.some((each) => each.option === option),
    );
    const stem = line.slice(0, line.length - word.length);
    return free
      .filter(({ name }) => naming && name.startsWith(word))
      .map((option) => ({ label: option.name, about: about(option), line: `${stem}${option.name}:` }));
  }

  const stem = line.trimEnd().slice(0, line.trimEnd().length - last.text.length);
  const known = choicesOf(world, last.option)?.filter(({ label, text }) =>
    `${label} ${text}`.toLowerCase().includes(last.text.toLowerCase()),
  );
  if (known || !last.option.autocomplete)
    return (known ?? []).map(({ label, text }) => ({ label, about: "", line: `${stem}${text} ` }));
  const focused = { name: last.option.name, type: TYPE.string, value: last.text, focused: true };
  const exchange = standIn.interactions.command(user, channel, command.name, subcommand.name, [
    ...typed.slice(0, -1).map((each) => given(world, each)),
    focused,
  ]);
  await exchange.answered;
  return exchange.choices.map(({ name, value }) => ({ label: name, about: "", line: `${stem}${value} ` }));
}
