#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import { DEFAULT_RULES, RULE_KEYS, RULE_OPTIONS } from "../kalah/rules.js";
import { NO_TOKEN, readConfig } from "./runtime/config.js";
import { saveMemory } from "./runtime/memory.js";
import { Problem } from "./runtime/problem.js";

// Each command loads only what it needs: `analyse` starts without discord.js or a database.

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number up to 65535.");
}

async function explain(thrown: unknown): Promise<string | undefined> {
  if (thrown instanceof Problem) return thrown.message;
  const { Damage, DatabaseProblem, driverError } = await import("../db/database.js");
  const cause = driverError(thrown);
  if (cause instanceof Damage) return (await (await import("../db/recovery.js")).withRemedy(cause)).message;
  if (cause instanceof DatabaseProblem) return cause.message;
  return (await import("./runtime/advice.js")).adviceFor(thrown) ?? cause.stack;
}

const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")) as {
  version: string;
};
const program = new Command("kalah")
  .description("Kalah, the two-row mancala game, as a Discord bot")
  .version(version)
  .showHelpAfterError()
  .hook("preAction", (_program, command) => {
    if (command.name() !== "analyse") saveMemory();
  });

program
  .command("bot")
  .description("run the bot, with the settings of the environment or .env")
  .action(async () => (await import("./commands/bot.js")).runBot(readConfig()));

program
  .command("demo")
  .description("try the bot on a local page, with no token")
  .option("--port <port>", "where to listen; 0 takes any free port", port, 0)
  .option("--no-browser", "only print the address")
  .action(async (options: { port: number; browser: boolean }) =>
    (await import("./commands/demo.js")).runDemo(options),
  );

program
  .command("start")
  .description("run the bot if there is a token or a PORT, and otherwise the demo (the default)")
  .action(async () => {
    const config = readConfig();
    if (config.token) return (await import("./commands/bot.js")).runBot(config);
    if (config.healthPort !== null)
      throw new Problem(
        `${NO_TOKEN} No demo was started: PORT is set, as on a host, where nobody could open it.`,
      );
    console.log(`${NO_TOKEN}\nUntil then, here is the demo.`);
    return (await import("./commands/demo.js")).runDemo({ port: 0, browser: true });
  });

program
  .command("doctor")
  .description("check the token, the database, the commands and the emojis")
  .option("--channel <id>", "also post, edit and delete each kind of public message in this channel")
  .action(async ({ channel }: { channel?: string }) => {
    const { runDoctor } = await import("./commands/doctor.js");
    process.exitCode = (await runDoctor(readConfig(), { channel })) ? 0 : 1;
  });

program
  .command("backup [file]")
  .description("write the whole database to a file")
  .option("--force", "replace the file if it exists")
  .action(async (file: string | undefined, options) =>
    (await import("./commands/backup.js")).runBackup(readConfig(), options, file),
  );

program
  .command("restore <file>")
  .description("load a backup into an empty database, or in place of a damaged one")
  .action(async (file: string) => (await import("./commands/backup.js")).runRestore(readConfig(), file));

const analyse = program
  .command("analyse [moves-or-position...]")
  .alias("analyze")
  .description("print a board and the value of each move")
  .option("--position <position>", 'where to begin, as in "4,4,0,5,5,0/2/5,5,5,5,4,4/0 N"')
  .option("--file <file>", "read exported games")
  .option("--ms <ms>", "time to think; 0 applies the rules only (default: 2000)")
  .option("--jsonl", "answer JSON requests on standard input, one a line")
  .action(async (words: string[], options) => {
    if (
      options.jsonl &&
      (words.length > 0 || [...RULE_KEYS, "position", "file"].some((key) => key in options))
    )
      throw new Problem("With --jsonl, each line of standard input gives its own rules, position and moves.");
    await (await import("./commands/analyse/analyse.js")).runAnalyse(words, options);
  });
for (const key of RULE_KEYS)
  analyse.option(`--${key} <value>`, `${RULE_OPTIONS[key].join(", ")} (default: ${DEFAULT_RULES[key]})`);

try {
  // Commander's own default command would take a mistyped command for an argument, and suggest nothing.
  await program.parseAsync(process.argv.length > 2 ? process.argv : [...process.argv, "start"]);
} catch (error) {
  console.error(await explain(error));
  process.exitCode = 1;
}
// Libraries leave timers and idle sockets behind, so exit once stdout is flushed.
process.stdout.write("", () => process.exit());
