import { type Position, seedsInAll } from "../../kalah/board.js";
import { type Game, replay } from "../../kalah/game.js";
import { parsePosition } from "../../kalah/notation.js";
import { fail, type Result, succeed } from "../../kalah/result.js";
import type { Rules } from "../../kalah/rules.js";
import { MAX_START_SEEDS } from "../../kalah/setup.js";
import { splitGame } from "../../kalah/typed-game.js";
import { parseMoves } from "../../kalah/typed-moves.js";
import type { Club } from "../club.js";
import { seatedTerms } from "../games/seated-terms.js";
import { type Preset, resolveTerms } from "../games/terms-request.js";
import type { Refusal } from "../refusal.js";
import { settingsOf } from "../servers/servers.js";
import { isExport, parseTyped, type TypedProblem } from "./typed.js";

export type OpenProblem =
  | TypedProblem
  | { readonly code: "half-position" }
  | { readonly code: "which-deal"; readonly even: Position }
  | { readonly code: "refused"; readonly refusal: Refusal };

/** `text` is anything that `parseTyped` reads, and `moves` are played after it. */
function typedGame(rules: Rules, text: string, moves = ""): Result<Game, OpenProblem> {
  const first = parseTyped(rules, text);
  if (!first.ok) return first;
  if (seedsInAll(first.value.position.pits) > MAX_START_SEEDS)
    return fail({ code: "refused", refusal: { code: "start-too-large", limit: MAX_START_SEEDS } });
  return parseMoves(first.value, moves);
}

/** Up to a row of counts with commas, and whatever else a position may go on with. */
const POSITION_BEGUN = /^\d+(?: ?, ?\d+){1,5}[\s,]*(?:\/[\d\s,/]*)?[sn]?$/i;

/** For an input that takes both a position and moves, where "1,2,3" may be either. */
export function positionOrMoves(rules: Rules, text: string): Result<Game, OpenProblem> {
  const parts = splitGame(text);
  const isUnclear = parts.ok && !parts.value.position && POSITION_BEGUN.test(parts.value.moves);
  return isUnclear ? fail({ code: "half-position" }) : typedGame(rules, text);
}

/** Numbers that are given as a position are counts, so they must never be played as moves. */
function problemAsPosition(text: string): TypedProblem | null {
  const parts = splitGame(text);
  if (isExport(text) || !parts.ok || parts.value.position || !/\d/.test(parts.value.moves)) return null;
  const read = parsePosition(text);
  return read.ok ? null : read.error;
}

/** The game that a command asks for. Under rules that deal their start, typed moves must say where they begin. */
export async function askedGame(
  club: Club,
  serverId: string | null,
  { preset, position, moves }: { preset?: Preset; position?: string; moves?: string },
): Promise<Result<Game, OpenProblem>> {
  const terms = resolveTerms({ preset, rules: {} }, await settingsOf(club.db, serverId));
  if (!terms.ok) return fail({ code: "refused", refusal: terms.error });
  const text = position ?? moves;
  if (text === undefined) {
    const { rules, startPosition } = seatedTerms(terms.value, "first", club.random);
    return succeed(replay({ rules, startPosition }));
  }
  const problem = position === undefined ? null : problemAsPosition(position);
  if (problem) return fail(problem);
  const { rules, deal } = terms.value;
  const game = typedGame(rules, text, position === undefined ? "" : moves);
  // A move that is illegal from the even start may be legal from the deal that was meant.
  const read = game.ok ? game.value : game.error.code === "illegal" ? game.error.game : null;
  const isUnclear = deal && read?.startPosition === null && !isExport(text);
  return isUnclear ? fail({ code: "which-deal", even: replay(read).position }) : game;
}
