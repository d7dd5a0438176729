import { hint, LEVELS, playComputer, undo } from "../../../club/computer/computer.js";
import { DEFAULT_CLOCK } from "../../../club/games/clock.js";
import { FIRST_CHOICES } from "../../../club/games/start.js";
import { playAll } from "../../../kalah/game.js";
import { succeed } from "../../../kalah/result.js";
import { command, type Handlers } from "../../interactions/command.js";
import { privately, refused } from "../../interactions/reply.js";
import { describeTurn } from "../../ui/moves.js";
import { clickedBoard, newBoard } from "../games/replies.js";
import { PRESET_OPTION, RULES_OPTIONS, readTermsRequest } from "../terms/options.js";

export const commands = {
  play: command(
    {
      level: { type: "integer", choices: LEVELS },
      ...PRESET_OPTION,
      first: { type: "string", choices: FIRST_CHOICES },
      ...RULES_OPTIONS,
    },
    async ({ club, place, person }, options) => {
      const terms = readTermsRequest(options);
      if (!terms.ok) return terms.error;
      const termsRequest = terms.value;
      return newBoard(
        await playComputer(club, place, person, {
          level: options.level,
          first: options.first ?? "random",
          termsRequest,
        }),
      );
    },
  ),
};

export const handlers = {
  computer: async ({ club, place, person }) =>
    newBoard(
      await playComputer(club, place, person, {
        first: "me",
        termsRequest: { rules: {}, clock: DEFAULT_CLOCK },
      }),
    ),

  undo: async (context, gameId, step) =>
    clickedBoard(context, await undo(context.club, { gameId, playerId: context.person.id, step })),

  hint: async (context, gameId, step) => {
    const hinted = await hint(context.club, { gameId, playerId: context.person.id, step });
    if (!hinted.ok) return refused(hinted.error);
    const { record, move } = hinted.value;
    if (move === null) return clickedBoard(context, succeed(record));
    const reports = playAll(record.game, move).history.slice(-1);
    return privately((render) => ({
      content: `💡 ${render.t("notice.hint", { move: describeTurn(render, reports) })}`,
    }));
  },
} satisfies Partial<Handlers>;
