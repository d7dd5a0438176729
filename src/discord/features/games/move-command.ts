import { makeMove } from "../../../club/games/play.js";
import type { GameRecord } from "../../../club/games/record.js";
import { opponentSide, runningGames, waitsFor } from "../../../club/games/record.js";
import { LANGUAGES, TRANSLATORS } from "../../../i18n/translate.js";
import type { Move } from "../../../kalah/game.js";
import { legalMoves, playAll, SWAP } from "../../../kalah/game.js";
import type { Suggestion } from "../../interactions/command.js";
import { command } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { replyTo, say } from "../../interactions/reply.js";
import { describeTurn } from "../../ui/moves.js";
import { plainName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, joinWithDots } from "../../ui/text.js";
import { termsLine } from "../terms/views.js";
import { privateBoard } from "./replies.js";

// `/kalah move`, which plays without the buttons.

const SWAP_WORDS = [
  SWAP,
  "swap",
  ...LANGUAGES.map((language) => TRANSLATORS[language]("button.swap").toLowerCase()),
];

/** A letter in either case, 1 to 6 in sowing order, or the swap. A pasted button label or suggestion works too. */
function readMove(typed: string): Move | null {
  const text = typed.normalize("NFKC").trim().toLowerCase();
  if (SWAP_WORDS.includes(text)) return SWAP;
  const [, house] = /^([a-f1-6])(?:\s*[·:.].*)?$/u.exec(text) ?? [];
  return house ? ("abcdef"[Number(house) - 1] ?? house) : null;
}

/**
 * The games a typed move could be for: the one named, else those in this channel, else those in this server.
 * Callers act only if there is exactly one.
 */
async function candidateGames({ club, person, place }: Context, gameOption: unknown): Promise<GameRecord[]> {
  const running = await runningGames(club.db, person.id);
  if (typeof gameOption === "string") return running.filter(({ id }) => id === gameOption.trim());
  const here = running.filter(({ channelId }) => channelId === place.channelId);
  return here.length > 0
    ? here
    : running.filter(({ serverId }) => serverId !== null && serverId === place.serverId);
}

async function suggestHouses(
  context: Context,
  render: RenderOptions,
  typed: string,
  others: Readonly<Record<string, unknown>>,
): Promise<Suggestion[]> {
  const [record, another] = await candidateGames(context, others.game);
  if (!record || another || !waitsFor(record, context.person.id)) return [];
  const typedMove = readMove(typed);
  const label = (move: Move): string => {
    if (move === SWAP) return render.t("button.swap");
    // Describing a move's effect would be assistance, which rated games do not allow.
    if (record.stakes === "rated") return move;
    return describeTurn(render, playAll(record.game, move).history.slice(-1));
  };
  return legalMoves(record.game)
    .filter((move) => !typedMove || move.toLowerCase() === typedMove)
    .map((move) => ({ name: label(move), value: move }));
}

async function suggestGames(
  { club, person }: Context,
  render: RenderOptions,
  typed: string,
): Promise<Suggestion[]> {
  const label = (record: GameRecord): string =>
    joinWithDots(
      plainName(render, record, opponentSide(record, person.id)),
      render.t(waitsFor(record, person.id) ? "games.your-turn" : "games.their-turn"),
      render.t("review.move", { number: record.moves.length + 1 }),
      termsLine(render, record),
    );
  return (await runningGames(club.db, person.id))
    .map((record) => ({ name: label(record).slice(0, 100), value: record.id }))
    .filter(({ name }) => name.toLowerCase().includes(typed.trim().toLowerCase()));
}

export const moveCommand = command(
  {
    house: { type: "string", required: true, suggest: suggestHouses },
    game: { type: "string", suggest: suggestGames },
  },
  async (context, { house, game }) => {
    const { club, person } = context;
    const move = readMove(house);
    if (!move) return say("notice.bad-house", { typed: escaped(house) });
    const [record, another] = await candidateGames(context, game);
    if (!record || another)
      return say((await runningGames(club.db, person.id)).length > 0 ? "notice.which-game" : "games.none");
    const moved = await makeMove(club, { gameId: record.id, playerId: person.id, step: record.step }, move);
    return replyTo(moved, (after) => privateBoard("private", after));
  },
);
