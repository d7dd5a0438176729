import type { Command, Handlers } from "./command.js";
import * as challenge from "./features/challenge.js";
import * as computer from "./features/computer.js";
import * as game from "./features/game.js";
import * as history from "./features/history.js";
import * as learning from "./features/learning.js";
import * as moderation from "./features/moderation.js";
import * as preferences from "./features/preferences.js";
import * as puzzle from "./features/puzzle.js";
import * as ranking from "./features/ranking.js";
import * as settings from "./features/settings.js";
import * as tournament from "./features/tournament.js";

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
