// Lists what a running bot offers to the outside, one fact a line, so that two releases can be compared.
import assert from "node:assert/strict";
import { tmpdir } from "node:os";
import type { CommandOption } from "../../src/sandbox/types.js";
import type { Player } from "./player.js";
import { Running } from "./process.js";

/** Every subcommand, option and choice value. An option's line has all that a caller relies on. */
export function commandFacts(options: readonly CommandOption[], parent: string = ""): string[] {
  return options.flatMap((option) => {
    const path = `${parent} ${option.name}`.trim();
    const { type, required, autocomplete, min_value, max_value, max_length } = option;
    return [
      `${path} ${JSON.stringify({ type, required, autocomplete, min_value, max_value, max_length })}`,
      ...(option.choices ?? []).map(({ value }) => `${path} = ${JSON.stringify(value)}`),
      ...commandFacts(option.options ?? [], path),
    ];
  });
}

/** Every CLI command, alias and flag, as `--help` names them. */
export async function cliFacts(main: string): Promise<string[]> {
  const help = async (...command: string[]): Promise<string> => {
    const running = new Running([main, ...command, "--help"], {}, tmpdir());
    await running.exited;
    return running.stdout;
  };
  const flags = (text: string): string[] =>
    text.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+(?: <)?|(?<=^ {2})-\w/gm) ?? [];
  const top = await help();
  const commands = top.match(/(?<=^ {2})[a-z|]+/gm)?.flatMap((names) => names.split("|")) ?? [];
  const facts = flags(top);
  for (const command of commands.filter((name) => name !== "help"))
    facts.push(command, ...flags(await help(command)).map((flag) => `${command} ${flag}`));
  return facts.map((fact) => fact.replace(/<$/, "VALUE"));
}

/** The bot's own metrics with their types, labels and buckets, and the fields of the health check. */
export async function httpFacts(port: string): Promise<string[]> {
  const get = (path: string): Promise<Response> => fetch(`http://127.0.0.1:${port}${path}`);
  const metrics = await (await get("/metrics")).text();
  const health = (await (await get("/healthz")).json()) as object;
  return [
    ...(metrics.match(/(?<=^# TYPE )(?:kalah_|process_(?:cpu|resident))\w+ \w+|^kalah_\S+/gm) ?? []),
    ...Object.keys(health).map((field) => `/healthz ${field}`),
  ];
}

/** The path of every key in a person's export, as in "games[].rules.seeds". */
export async function exportFacts(player: Player): Promise<string[]> {
  const { files } = await player.click(await player.type("/kalah privacy"), "Export my data");
  const [file] = files;
  assert(file, "The export came without a file.");
  const pathsIn = (value: unknown, path: string): string[] => {
    if (Array.isArray(value)) return value.flatMap((item) => pathsIn(item, `${path}[]`));
    if (typeof value !== "object" || value === null) return [];
    return Object.entries(value).flatMap(([key, item]) => {
      const inner = path ? `${path}.${key}` : key;
      return [inner, ...pathsIn(item, inner)];
    });
  };
  return [...new Set(pathsIn(JSON.parse(String(Buffer.from(file.base64, "base64"))), ""))].sort();
}
