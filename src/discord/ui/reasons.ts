import { otherSeat, type Seat } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { type Lines, type Reason, type ReasonKind, reasonFor } from "../../kalah/reasons/reasons.js";
import { listMoves } from "./moves.js";
import type { RenderOptions } from "./render-options.js";

// Why a move is bad or good, in words. Most sentences are about one of the two moves. If that is not the move that was
// asked about, a few words before the sentence name it.

/** Names a seat as it is held before the move. */
export type NameOf = (seat: Seat) => string;
type Why = (render: RenderOptions, game: Game, lines: Lines, nameOf: NameOf) => string | null;

const ABOUT_BOTH: readonly ReasonKind[] = ["chain-order", "feeds"];

function explained(about: Reason["line"]): Why {
  return (render, game, lines, nameOf) => {
    const { t } = render;
    const reason = reasonFor(game, lines);
    if (!reason) return null;
    const { kind, line, seeds = 0, moves = 0, other = 0 } = reason;
    const moveOf = (each: Reason["line"]): string => listMoves(render, lines[each].charAt(0));
    const mover = game.position.turn as Seat;
    const gainer = line === "better" ? mover : otherSeat(mover);
    const isOwnMove = line === "better" && (kind === "capture" || kind === "extra-move" || kind === "swap");
    const sentence = t(isOwnMove ? `reason.own-${kind}` : `reason.${kind}`, {
      ...{ count: seeds, moves, other, move: moveOf(line), played: moveOf("played") },
      times: t(moves === 2 ? "reason.twice" : "reason.times", { moves }),
      gainer: nameOf(gainer),
      loser: nameOf(otherSeat(gainer)),
    });
    if (line === about || ABOUT_BOTH.includes(kind)) return sentence;
    return t(about === "played" ? "reason.missed" : "reason.avoided", { move: moveOf(about), sentence });
  };
}

/** What is wrong with the played move, or null if the lines show no plain reason. */
export const whyBad = explained("played");
/** What is right about the better move, or null if the lines show no plain reason. */
export const whyGood = explained("better");
