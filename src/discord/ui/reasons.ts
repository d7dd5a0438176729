import { otherSeat, type Seat } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { type Lines, type Reason, reasonFor } from "../../kalah/reasons/reasons.js";
import { listMoves } from "./moves.js";
import type { RenderOptions } from "./render-options.js";

// Why a move is bad or good, in words. A reason's sentence is about one of the two moves. If that is not the move that
// was asked about, a few words before it name the other.

/** Names a seat as it is held before the move. */
export type NameOf = (seat: Seat) => string;

function sentenceOf(render: RenderOptions, game: Game, lines: Lines, nameOf: NameOf, reason: Reason): string {
  const { kind, line, ...facts } = reason;
  const mover = game.position.turn as Seat;
  return render.t(`reason.${kind}`, {
    ...facts,
    played: listMoves(render, lines.played.charAt(0)),
    better: listMoves(render, lines.better.charAt(0)),
    mover: nameOf(mover),
    opponent: nameOf(otherSeat(mover)),
  });
}

function explained(about: Reason["line"]): Why {
  return (render, game, lines, nameOf) => {
    const reason = reasonFor(game, lines);
    if (!reason) return null;
    const sentence = sentenceOf(render, game, lines, nameOf, reason);
    if (reason.line === about) return sentence;
    const move = listMoves(render, lines[about].charAt(0));
    return render.t(about === "played" ? "reason.missed" : "reason.avoided", { move, sentence });
  };
}

type Why = (render: RenderOptions, game: Game, lines: Lines, nameOf: NameOf) => string | null;

/** What is wrong with the played move, or null if the lines show no plain reason. */
export const whyBad: Why = explained("played");
/** What is right about the better move, or null if the lines show no plain reason. */
export const whyGood: Why = explained("better");
