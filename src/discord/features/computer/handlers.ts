import { aidCostsLevel, LEVELS, playComputer, playLevel, undo } from "../../../club/computer/computer.js";
import { hint, hintLines } from "../../../club/computer/hint.js";
import { currentGame } from "../../../club/games/play.js";
import { FIRST_CHOICES } from "../../../club/games/start.js";
import { command } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, privately, type Reply, refused, replyTo } from "../../interactions/reply.js";
import type { View } from "../../ui/message.js";
import { actionOf, clickedBoard, type GameContext, newBoard, onBoard, stepOf } from "../games/replies.js";
import type { PermittedHandlers } from "../permitted.js";
import {
  HEAD_START_OPTIONS,
  POSITION_OPTION,
  PRESET_OPTION,
  RULES_OPTIONS,
  readTermsRequest,
} from "../terms/options.js";
import { hintLinesView } from "./views.js";

export const commands = {
  play: command(
    {
      level: { type: "integer", choices: LEVELS },
      ...PRESET_OPTION,
      first: { type: "string", choices: FIRST_CHOICES },
      private: { type: "boolean" },
      ...RULES_OPTIONS,
      ...POSITION_OPTION,
      ...HEAD_START_OPTIONS,
    },
    async (context, options) => {
      const { club, place, person, locale } = context;
      const terms = readTermsRequest(options);
      if (!terms.ok) return terms.error;
      const { level, first = "random" } = options;
      const request = { level, first, termsRequest: terms.value, shared: !options.private, locale };
      return newBoard(context, await playComputer(club, place, person, request));
    },
  ),
};

/** If a Hint or Undo would stop a win from counting for the level, the first press only warns. The second goes ahead. */
async function afterWarning(context: GameContext, clicked: number, aid: typeof hint): Promise<Reply> {
  const step = stepOf(context, clicked);
  const action = { ...actionOf(context), step };
  const current = await currentGame(context.club, action);
  const record = current.ok ? current.value : null;
  return record?.step === step && record.endedAt === null && aidCostsLevel(record)
    ? clickedBoard(context, current, { warned: true })
    : clickedBoard(context, await aid(context.club, action));
}

/** The lines open in a message of their own, so that the board stays. `at` is null until then. */
async function showHint(context: GameContext, step: number, at: number | null): Promise<Reply> {
  const { club, game, person } = context;
  return replyTo(await hintLines(club, game, { playerId: person.id, step }), (lines) => {
    const view: View = (render) => hintLinesView(render, game, lines, at ?? 1);
    return at === null ? privately(view) : inPlace(context, view);
  });
}

async function playWithOneTap(
  context: Context,
  { shared, preset }: { shared: boolean; preset?: "avalanche" },
): Promise<Reply> {
  const { club, place, person, locale } = context;
  const request = { first: "me" as const, termsRequest: { rules: {}, preset }, locale, shared, once: true };
  return newBoard(context, await playComputer(club, place, person, request));
}

export const handlers = {
  computer: (context) => playWithOneTap(context, { shared: true }),
  practice: (context) => playWithOneTap(context, { shared: false }),
  "avalanche-practice": (context) => playWithOneTap(context, { shared: false, preset: "avalanche" }),
  level: async (context, _gameId, level) => {
    const { club, place, person, locale, game: earlier } = context;
    if (earlier.level === null || !LEVELS.includes(level)) return refused({ code: "no-such-game" });
    return newBoard(context, await playLevel(club, place, person, { earlier, level, locale }));
  },

  undo: (context, _gameId, step) => afterWarning(context, step, undo),
  hint: (context, _gameId, step) => afterWarning(context, step, hint),
  "hint-why": (context, _gameId, step) => showHint(context, step, null),
  "hint-line": (context, _gameId, step, at) => showHint(context, step, at),
  "undo-sure": onBoard(undo),
  "hint-sure": onBoard(hint),
} satisfies Partial<PermittedHandlers>;
