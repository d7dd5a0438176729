import { expect, it } from "vitest";
import { commandJson } from "../../../src/discord/setup/registration.js";
import { checkCommands } from "../../../src/sandbox/limits.js";

it("fits the command, with all its translations, into Discord's limits", () => {
  const command = commandJson("everywhere");
  expect(() => checkCommands([command])).not.toThrow();
  expect(Object.keys(command.options[0].description_localizations)).toEqual([
    "es-ES",
    "es-419",
    "de",
    "fr",
    "pt-BR",
  ]);
});
