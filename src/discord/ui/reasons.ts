import { otherSeat, type Seat } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { turnFacts } from "../../kalah/reasons/line.js";
import { type Lines, type Reason, type ReasonKind, reasonFor, themeOf } from "../../kalah/reasons/reasons.js";
import type { Theme } from "../../kalah/reasons/themes.js";
import { listMoves } from "./moves.js";
import type { RenderOptions } from "./render-options.js";

// Why a move is bad or good, in words. Most sentences are about one of the two moves. If that is not the move that was
// asked about, a few words before the sentence name it.

/** Names a seat as it is held before the move. */
export type NameOf = (seat: Seat) => string;
type Why = (render: RenderOptions, game: Game, lines: Lines, nameOf: NameOf) => string | null;

const ABOUT_BOTH: readonly ReasonKind[] = ["chain-order", "feeds"];

function sentenceOf(
  render: RenderOptions,
  lines: Lines,
  reason: Reason,
  gainer: string,
  loser: string,
): string {
  const { t } = render;
  const { kind, line, seeds = 0, moves = 0, other = 0 } = reason;
  const isOwnMove = line === "better" && (kind === "capture" || kind === "extra-move" || kind === "swap");
  return t(isOwnMove ? `reason.own-${kind}` : `reason.${kind}`, {
    ...{ count: seeds, moves, other, gainer, loser },
    move: listMoves(render, lines[line].charAt(0)),
    played: listMoves(render, lines.played.charAt(0)),
    times: t(moves === 2 ? "reason.twice" : "reason.times", { moves }),
  });
}

/** What the played move misses, for a reason that lies in the better line. */
function whatIsMissed(
  game: Game,
  lines: Lines,
  reason: Reason,
): Exclude<Theme, "defence"> | "swap" | "later" | "bigger" {
  if (reason.kind === "swap") return "swap";
  if (reason.kind.startsWith("later-")) return "later";
  const theme = themeOf(reason) as Exclude<Theme, "defence">;
  return theme === "capture" && turnFacts(game, lines.played)[0]?.captured ? "bigger" : theme;
}

function explained(about: Reason["line"], { namesBetter = true } = {}): Why {
  return (render, game, lines, nameOf) => {
    const reason = reasonFor(game, lines);
    if (!reason) return null;
    const { kind, line } = reason;
    const seat = game.position.turn as Seat;
    const [mover, opponent] = [nameOf(seat), nameOf(otherSeat(seat))];
    const [gainer, loser] = line === "better" ? [mover, opponent] : [opponent, mover];
    // Praise for a move should not begin with what another move does.
    const told = about === "better" && kind === "feeds" ? { ...reason, kind: "runs-out" as const } : reason;
    const sentence = sentenceOf(render, lines, told, gainer, loser);
    if (line === about || (namesBetter && ABOUT_BOTH.includes(kind))) return sentence;
    const key = line === "played" ? "avoided" : (`missed-${whatIsMissed(game, lines, reason)}` as const);
    const [move, played] = [
      listMoves(render, lines[about].charAt(0)),
      listMoves(render, lines.played.charAt(0)),
    ];
    const lead = render.t(`reason.${key}`, { move, played, opponent });
    return namesBetter ? `${lead} ${sentence}` : lead;
  };
}

/** What is wrong with the played move, or null if the lines show no plain reason. */
export const whyBad = explained("played");
/** The same for somebody who is still looking for the better move, which it does not name. */
export const whyNot = explained("played", { namesBetter: false });
/** What is right about the better move, or null if the lines show no plain reason. */
export const whyGood = explained("better");
