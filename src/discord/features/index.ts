import type { Command, Handlers } from "../interactions/command.js";
import * as challenge from "./challenges/handlers.js";
import * as computer from "./computer/handlers.js";
import * as game from "./games/handlers.js";
import * as history from "./history/handlers.js";
import * as learning from "./learning/handlers.js";
import * as moderation from "./moderation/handlers.js";
import * as preferences from "./preferences/handlers.js";
import * as puzzle from "./puzzles/handlers.js";
import * as ranking from "./ratings/handlers.js";
import * as settings from "./settings/handlers.js";
import * as tournament from "./tournaments/handlers.js";

export const COMMANDS: Readonly<Record<string, Command>> = {
  ...challenge.commands,
  ...computer.commands,
  ...game.commands,
  ...puzzle.commands,
  ...tournament.commands,
  ...ranking.commands,
  ...history.commands,
  ...learning.commands,
  ...preferences.commands,
  ...settings.commands,
  ...moderation.commands,
};

/** The type makes sure that every action has its handler. */
export const HANDLERS: Handlers = {
  ...challenge.handlers,
  ...computer.handlers,
  ...game.handlers,
  ...puzzle.handlers,
  ...tournament.handlers,
  ...ranking.handlers,
  ...history.handlers,
  ...learning.handlers,
  ...preferences.handlers,
  ...settings.handlers,
  ...moderation.handlers,
};
