import { otherSeat, ownerOf, type Pit, type Seat, STORE, seedsIn } from "../../kalah/board.js";
import { forcedFinish } from "../../kalah/finish.js";
import { type Game, type Move, playAll, type SowReport } from "../../kalah/game.js";
import { givenBy } from "../../kalah/reasons/line.js";
import type { Lines } from "../../kalah/reasons/reasons.js";
import { bookMargin, linesAt } from "./best-play.js";
import { learnerSeat, movesBetween, solutionFrom } from "./goals.js";
import type { Page } from "./lessons.js";
import { bestCapture, captured, extraMoves, lastSowing, waitingMoves } from "./turns.js";

type Kind =
  // The last seed is `count` steps short of the store or past it, or the move captures only `count`.
  | "short"
  | "past"
  | "small"
  // The last seed ends in `house`: after relays, across the board, on other seeds, or facing none.
  | "stops"
  | "across"
  | "occupied"
  | "unopposed"
  // The move earns another, but sows into `house`, which would have earned one too.
  | "overfills"
  // The opponent's `reply` earns an extra move, or captures `house`.
  | "extra"
  | "threat"
  // A win is lost: by sowing `count` across, by leaving `count` waiting moves and not `most`, by an end in this turn
  // that leaves the opponent `count`, or for a reason that only the lines show.
  | "feeds"
  | "hurried"
  | "ends"
  | "no-win"
  // By the book, best play then ends with a margin of `count`.
  | "wins-less"
  | "draws"
  | "loses"
  | "too-strong"
  | "too-weak"
  | "no-swap"
  | "bad-swap";

/** Why a move does not meet a page's goal. */
export interface Miss {
  readonly move: Move;
  readonly kind: Kind;
  readonly count?: number;
  readonly most?: number;
  readonly house?: Pit;
  readonly reply?: string;
  /** Set if there is something to play out: the move with its punishment, and a right way. */
  readonly lines?: Lines;
}

type Facts = Omit<Miss, "move">;

function noExtraMove(before: Game, { seat, house, sown, landing, relays, extraMove }: SowReport): Facts {
  if (relays.length > 0) return { kind: "stops", house: landing };
  const past = sown.length - (STORE[seat] - house);
  if (!extraMove) return { kind: past < 0 ? "short" : "past", count: Math.abs(past) };
  const ready = extraMoves(before).map((next) => lastSowing(next)?.house);
  return { kind: "overfills", house: sown.findLast((pit) => ready.includes(pit)) as Pit };
}

function noCapture(after: Game, { seat, landing, capture }: SowReport): Facts {
  if (capture) return { kind: "small", count: captured(after) };
  if (ownerOf(landing) !== seat) return { kind: "across", house: landing };
  return { kind: seedsIn(after.position.pits, landing) > 1 ? "occupied" : "unopposed", house: landing };
}

/** Says what the move itself does, since a reason about the better move would give that away. */
function noWin(before: Game, { played, better }: Lines): Facts {
  const seat = before.position.turn as Seat;
  const [worse, best] = [playAll(before, played.charAt(0)), playAll(before, better.charAt(0))];
  const given = (game: Game): number => givenBy(lastSowing(game) as SowReport);
  if (given(worse) > 0 && given(best) === 0) return { kind: "feeds", count: given(worse) };
  const ending = worse.position.turn === seat ? forcedFinish(worse) : null;
  if (ending?.ending?.reason === "empty-row" && ending.history.length === worse.history.length + 1)
    return { kind: "ends", count: ending.ending.leftovers[otherSeat(seat)] };
  const [count, most] = [waitingMoves(worse, seat), waitingMoves(best, seat)];
  return count < most && best.position.turn ? { kind: "hurried", count, most } : { kind: "no-win" };
}

function factsOf(page: Page, before: Game, move: Move): Facts {
  const after = playAll(before, move);
  const report = lastSowing(after) as SowReport;
  const linesTo = (played: string, proven: boolean): Lines => ({
    played,
    better: solutionFrom(page, before),
    proven,
  });
  switch (page.goal.kind) {
    case "again":
      return noExtraMove(before, report);
    case "capture":
      return noCapture(after, report);
    case "block":
      return { kind: "extra", reply: movesBetween(after, extraMoves(after)[0] as Game) };
    case "safe": {
      const end = bestCapture(after) as Game;
      const reply = movesBetween(after, end);
      return {
        kind: "threat",
        reply,
        house: lastSowing(end)?.capture?.from,
        lines: linesTo(move + reply, false),
      };
    }
    case "win": {
      const lines = linesTo(linesAt(before)[move] as string, true);
      return { ...noWin(before, lines), lines };
    }
    case "swap":
      return {
        kind: report ? "no-swap" : "bad-swap",
        count: Math.abs(bookMargin(before, learnerSeat(page))),
      };
    default: {
      const margin = bookMargin(after, learnerSeat(page));
      const count = Math.abs(margin);
      if (page.goal.kind === "level") return { kind: margin > 0 ? "too-strong" : "too-weak", count };
      return { kind: margin > 0 ? "wins-less" : margin < 0 ? "loses" : "draws", count };
    }
  }
}

/** The move must be legal and wrong. The course's test tries every such move, so a page with no true answer fails it. */
export function missOf(page: Page, before: Game, move: Move): Miss {
  return { ...factsOf(page, before, move), move };
}
