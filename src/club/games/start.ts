import { createHash } from "node:crypto";
import { getTableColumns } from "drizzle-orm";
import { type FIRST_CHOICES, games, type Origin } from "../../db/schema.js";
import { replay } from "../../kalah/game.js";
import type { Side } from "../../kalah/sides.js";
import { type Club, newId } from "../club.js";
import { publish } from "../events.js";
import { addMessages, type KeptMessage, type NewMessage, REDRAW_GRACE } from "../messages/messages.js";
import { POSTING } from "../messages/outcomes.js";
import { defaultsOf, idsOf } from "../queries.js";
import { subjectOf } from "../subjects.js";
import { gameStarted } from "./events.js";
import { asOrigin, type GameRow } from "./record.js";
import { type Terms, termsOf } from "./terms.js";
import { beginTurn } from "./turns.js";
import { insertGames } from "./writer.js";

export { FIRST_CHOICES } from "../../db/schema.js";
export type FirstChoice = (typeof FIRST_CHOICES)[number];

export type Seating = Pick<GameRow, "firstId" | "secondId">;
/** Where a game's first board goes, and when. */
export type BoardSite = Origin & {
  /** The challenge's message, which becomes the board. */
  readonly message?: KeptMessage;
  readonly needsThread?: boolean;
  /** When the publisher is to post the board. If this is left out, a reply is expected to show it. */
  readonly showAt?: number;
};

export type NewGame = BoardSite &
  Terms &
  Seating &
  Pick<GameRow, "stakes"> &
  Partial<
    Pick<GameRow, "id" | "level" | "tournamentId" | "round" | "format" | "shared" | "origins" | "series"> &
      Pick<GameRow, "pictures" | "afterLoss">
  >;

const GAME_DEFAULTS = defaultsOf(getTableColumns(games));

export function chooseSeating(club: Club, first: FirstChoice, me: string, opponent: string | null): Seating {
  const meFirst = first === "me" || (first === "random" && club.random() < 0.5);
  return meFirst ? { firstId: me, secondId: opponent } : { firstId: opponent, secondId: me };
}

export function sideIn({ firstId }: Seating, playerId: string): Side {
  return firstId === playerId ? "first" : "second";
}

/** The id of the game that follows another. It is always the same, so that no second one can be started. */
export function idAfter(gameId: string): string {
  return createHash("sha1").update(gameId).digest().toString("hex", 0, 6);
}

/** Starts games of one server, and returns their ids. It takes two statements however many they are. */
export async function startGames(club: Club, ...given: NewGame[]): Promise<string[]> {
  const now = club.now();
  const rows = given.map((game) => newGameRow(game, now, game.showAt));
  const boards = rows.map(({ id, needsThread, showAt, message, ...game }): NewMessage => {
    const { messageId, token, tokenExpiresAt, canPost = game.canPost, canEdit } = message ?? {};
    return {
      ...{ ...asOrigin(game), messageId, token, tokenExpiresAt, canPost, canEdit },
      subject: subjectOf("game", id),
      view: "board",
      options: needsThread ? { needsThread } : {},
      shown: showAt === undefined && !needsThread && !messageId ? POSTING : null,
      dueAt: showAt ?? now + REDRAW_GRACE,
    };
  });
  await insertGames(club.db, rows);
  await addMessages(club.db, ...boards);
  if (rows[0]) await publish(club, club.db, gameStarted, rows[0]);
  return idsOf(rows);
}

/** The first turn's time runs from `turnAt`, if the board is posted then. */
export function newGameRow(game: NewGame, now: number, turnAt: number = now): GameRow & BoardSite {
  const started = { id: newId(), startedAt: now, firstMs: game.clockMs, secondMs: game.clockMs };
  const row = { ...GAME_DEFAULTS, ...started, ...game, ...termsOf(game) };
  return { ...row, ...beginTurn(row, replay(game), turnAt) };
}
