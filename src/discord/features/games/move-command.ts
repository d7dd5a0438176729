import { numbersOf } from "../../../club/games/numbers.js";
import { proposeMove } from "../../../club/games/play.js";
import { type GameRecord, opponentSide, runningGames, waitsFor } from "../../../club/games/record.js";
import { LANGUAGES, TRANSLATORS } from "../../../i18n/translate.js";
import { letterOf } from "../../../kalah/board.js";
import { legalMoves, type Move, SWAP } from "../../../kalah/game.js";
import { isNorthHouse } from "../../../kalah/typed-moves.js";
import { tidy } from "../../../kalah/typed-text.js";
import { command, type Suggestion } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { privately, type Reply, replyTo, say } from "../../interactions/reply.js";
import { describeChoice } from "../../ui/moves.js";
import { plainName, playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, joinWithDots, linkTo } from "../../ui/text.js";
import { clockName } from "../terms/views.js";
import { standingIn } from "./list-view.js";
import { privateBoard } from "./replies.js";
import { type GameChoice, isAgainst, whichGame } from "./which-game.js";

// `/kalah move`, which plays without the buttons.

const SWAP_WORDS = [
  SWAP,
  "swap",
  ...LANGUAGES.map((language) => TRANSLATORS[language]("button.swap").toLowerCase()),
];

/**
 * A letter in either case, 1 to 6 in sowing order, 8 to 13 for North's houses, or the swap. A pasted button label
 * or suggestion works too.
 */
function readMove(typed: string): { move: Move; northOnly: boolean } | null {
  const text = tidy(typed)
    .toLowerCase()
    .replace(/^\d+[.:)]+ ?(?=[a-f]\.?$)/, "");
  if (SWAP_WORDS.includes(text)) return { move: SWAP, northOnly: false };
  // In "1. 3" or "3.6", the first number may be a turn's, or the first of two moves.
  if (/^\d+ ?[.:][\d\sa-f.,-]*[\da-f]\.?$/.test(text)) return null;
  const [, house] = /^([a-f1-689]|1[0-3])(?:\s*[·:.].*)?$/u.exec(text) ?? [];
  if (!house) return null;
  const move = /\d/.test(house) ? letterOf(Number(house) - 1).toLowerCase() : house;
  return { move, northOnly: isNorthHouse(house) };
}

async function suggestHouses(
  context: Context,
  render: RenderOptions,
  typed: string,
  others: Readonly<Record<string, unknown>>,
): Promise<Suggestion[]> {
  const choice = await whichGame(context, others.game);
  if (choice.kind !== "found" || !waitsFor(choice.record, context.person.id)) return [];
  const { record } = choice;
  const typedMove = readMove(typed)?.move;
  const label = (move: Move): string => {
    if (move === SWAP) return render.t("button.swap");
    // Describing a move's effect would be assistance, which rated games do not allow.
    if (record.stakes === "rated") return move;
    return describeChoice(render, record.game, move);
  };
  return legalMoves(record.game)
    .filter((move) => !typedMove || move.toLowerCase() === typedMove)
    .map((move) => ({ name: label(move), value: move }));
}

async function suggestGames(context: Context, render: RenderOptions, typed: string): Promise<Suggestion[]> {
  const { club, person } = context;
  const running = await runningGames(club.db, person.id);
  const numbers = await numbersOf(club, person.id, running);
  const label = (record: GameRecord): string =>
    joinWithDots(
      String(numbers.indexOf(record.id) + 1),
      plainName(render, record, opponentSide(record, person.id)),
      standingIn(render, record, person.id),
      clockName(render, record),
    );
  const wanted = typed.trim().toLowerCase();
  // A typed number must match the game's own number, since labels hold other numbers and Enter picks the first match.
  const matches = (record: GameRecord): boolean =>
    /^\d+$/.test(wanted)
      ? label(record).startsWith(`${wanted} `)
      : label(record).toLowerCase().includes(wanted) || isAgainst(context, record, wanted);
  return running.filter(matches).map((record) => ({ name: label(record).slice(0, 100), value: record.id }));
}

function whyNoGame(choice: GameChoice, { person }: Context, typed: string): Reply {
  if (choice.kind === "no-games") return say("games.none");
  if (choice.kind === "unknown") return say("notice.unknown-game", { typed: escaped(typed) });
  if (choice.kind !== "over") return say("notice.which-game");
  const { record } = choice;
  return privately((render) => ({
    content: render.t("notice.move-too-late", {
      opponent: playerName(render, record, opponentSide(record, person.id)),
      link: record.shared ? linkTo(record) : "`/kalah history`",
    }),
  }));
}

export const moveCommand = command(
  {
    house: { type: "string", required: true, suggest: suggestHouses },
    game: { type: "string", suggest: suggestGames },
  },
  async (context, { house, game }) => {
    const { club, person } = context;
    const typed = readMove(house);
    if (!typed) return say("notice.bad-house", { typed: escaped(house) });
    const choice = await whichGame(context, game);
    if (choice.kind !== "found") return whyNoGame(choice, context, game ?? "");
    const { id: gameId, step } = choice.record;
    if (typed.northOnly && waitsFor(choice.record, person.id) && choice.record.game.position.turn === "south")
      return say("refusal.no-such-house");
    return replyTo(
      await proposeMove(club, { gameId, playerId: person.id, step }, typed.move),
      ({ record, preview }) => privateBoard(context, "private", record, { preview }),
    );
  },
);
