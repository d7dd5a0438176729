import { DEFAULT_CLOCK } from "../../club/clock.js";
import { hint, LEVELS, playComputer, undo } from "../../club/computer.js";
import { FIRST_CHOICES } from "../../club/game-start.js";
import { playAll } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { privately } from "../answer.js";
import { command, type Handlers } from "../command.js";
import { describeTurn } from "../views/moves.js";
import { clickedBoard, newBoard } from "./board.js";
import { by } from "./game.js";
import { PRESET_OPTION, RULES_OPTIONS, readWish } from "./terms.js";

export const commands = {
  play: command(
    {
      level: { type: "integer", choices: LEVELS },
      ...PRESET_OPTION,
      first: { type: "string", choices: FIRST_CHOICES },
      ...RULES_OPTIONS,
    },
    async ({ club, place, person }, given) => {
      const wish = readWish(given);
      if ("how" in wish) return wish;
      return newBoard(
        await playComputer(club, place, person, { level: given.level, first: given.first ?? "random", wish }),
      );
    },
  ),
};

export const handlers = {
  computer: async ({ club, place, person }) =>
    newBoard(
      await playComputer(club, place, person, { first: "me", wish: { rules: {}, clock: DEFAULT_CLOCK } }),
    ),

  undo: async (visit, id, step) => clickedBoard(visit, await undo(visit.club, { ...by(visit, id), step })),

  hint: async (visit, id, step) => {
    const hinted = await hint(visit.club, { ...by(visit, id), step });
    if (!hinted.ok) return hinted;
    const { record, move } = hinted.value;
    if (move === null) return clickedBoard(visit, succeed(record));
    const reports = playAll(record.game, move).history.slice(-1);
    return privately((look) => ({
      content: `💡 ${look.t("notice.hint", { move: describeTurn(look, reports) })}`,
    }));
  },
} satisfies Partial<Handlers>;
