import { describe, expect, it } from "vitest";
import { commandsJson } from "../../../src/discord/setup/registration.js";
import { checkCommands } from "../../../src/sandbox/limits.js";
import { useBot } from "../../support/harness.js";

it("fits the command, with all its translations, into Discord's limits", () => {
  const commands = commandsJson("everywhere");
  const [command] = commands;
  expect(() => checkCommands(commands)).not.toThrow();
  expect(Object.keys(command.options[0].description_localizations)).toEqual([
    "es-ES",
    "es-419",
    "de",
    "fr",
    "pt-BR",
  ]);
});

describe("registering", () => {
  const bot = useBot();
  const puts = () => bot.requests.splice(0).filter(({ method }) => method === "PUT");

  it.each([
    [{ guildInstall: true, userInstall: false }, [0]],
    [{ guildInstall: false, userInstall: true }, [1]],
    [{ guildInstall: true, userInstall: true }, [0, 1]],
  ])("follows the portal's %j with one request, and none the next time", async (portal, types) => {
    Object.assign(bot.world, portal);
    puts();
    await bot.restart();
    expect(bot.world.commands).toMatchObject([1, 2].map((type) => ({ type, integration_types: types })));
    expect(puts()).toMatchObject([{ refused: null }]);
    await bot.restart();
    expect(puts()).toEqual([]);
  });

  it("keeps an entry-point command as it is, and drops any other", async () => {
    const launch = {
      ...{ type: 4, name: "launch", description: "Launch", handler: 2 },
      ...{ description_localizations: { de: "Starten" }, integration_types: [0], contexts: [0] },
    };
    bot.world.commands = [
      { ...launch, id: "5", application_id: "6", version: "7" },
      { type: 1, name: "old" },
    ];
    await bot.restart();
    expect(bot.world.commands).toMatchObject([{ name: "kalah" }, { name: "Challenge to Kalah" }, launch]);
    puts();
    await bot.restart();
    expect(puts()).toEqual([]);
  });
});
