import type { IllegalReason } from "../kalah/game.js";
import { type Failure, fail, type Result } from "../kalah/result.js";

export type RefusalCode =
  | IllegalReason
  | TermsProblem
  | "busy"
  | "challenge-yourself"
  | "challenge-flood"
  | "challenge-blocked"
  | "challenge-gone"
  | "challenge-own"
  | "challenge-not-yours"
  | "challenge-open"
  | "challenge-not-mine"
  | "pair-cap"
  | "pair-cap-match"
  | "walked-away"
  | "unbegun-games"
  | "opponent-barred"
  | "in-fast-game"
  | "opponent-busy"
  | "anywhere-off"
  | "stranger-gone"
  | "no-rematch"
  | "rematch-elsewhere"
  | "rematch-exists"
  | "rematch-player-gone"
  | "channel-not-allowed"
  | "barred"
  | "server-only"
  | "managers-only"
  | "no-such-game"
  | "not-a-player"
  | "not-your-turn"
  | "too-early-to-draw"
  | "too-late-to-abort"
  | "draw-already-offered"
  | "no-draw-offer"
  | "just-declined"
  | "offer-open"
  | "takeback-rated"
  | "takeback-asked"
  | "no-takeback"
  | "too-many-onlookers"
  | "just-started"
  | "too-many-games"
  | "computer-only"
  | "hint-over"
  | "nothing-to-undo"
  | "allowance"
  | "one-at-a-time"
  | "game-running"
  | "no-mistake"
  | "no-own-puzzle"
  | "own-game"
  | "rated-game"
  | "vote-game"
  | "daily-puzzle"
  | "votes-off"
  | "votes-barred"
  | "not-rated"
  | "block-yourself"
  | "too-many-blocks"
  | "no-such-tournament"
  | "too-many-tournaments"
  | "tournament-started"
  | "tournament-over"
  | "tournament-full"
  | "tournament-not-started"
  | "tournament-closing"
  | "entrant-removed"
  | "not-called"
  | "already-joined"
  | "not-joined"
  | "not-organiser"
  | "too-few-entrants"
  | "not-an-entrant"
  | "no-rounds"
  | "arena-rounds"
  | "no-twice"
  | "no-length"
  | "length-range"
  | "arena-clock"
  | "league-clock"
  | "league-short"
  | "start-untold"
  | "weekly-needs-start"
  | "weekly-had-no-start"
  | "share-barred"
  | "share-no-result"
  | "share-repeat"
  | "share-limit"
  | "no-such-puzzle";

/** Why an action was refused, with the values that its message needs. */
export interface Refusal {
  readonly code: RefusalCode;
  /** When it is worth trying again. */
  readonly until?: number;
  readonly limit?: number;
  /** In milliseconds. */
  readonly lengths?: { readonly min: number; readonly max?: number };
  readonly channelIds?: readonly string[];
  /** A message to link to. */
  readonly post?: {
    readonly serverId: string | null;
    readonly channelId: string;
    readonly messageId: string | null;
  };
}

export type ClubResult<T> = Result<T, Refusal>;

export function refuse(code: RefusalCode, details: Omit<Refusal, "code"> = {}): Failure<Refusal> {
  return fail({ code, ...details });
}

/** Why the terms that somebody asked for cannot be had. Each is a refusal's code. */
export type TermsProblem =
  | "shuffled-rules"
  | "avalanche-preset"
  | "avalanche-with-ending"
  | "avalanche-with-opening"
  | "start-opening"
  | "start-seeds"
  | "start-empty-row"
  | "start-majority"
  | "start-no-turn"
  | "start-too-large"
  | "head-start-position"
  | "head-start-too-large"
  | "head-start-no-room"
  | "head-start-missing"
  | "rated-avalanche"
  | "rated-default-avalanche"
  | "rated-position"
  | "rated-head-start";
