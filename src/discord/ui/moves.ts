import { HOUSES, letterOf, ownerOf, type Seat, STORE, seedsIn } from "../../kalah/board.js";
import {
  type Game,
  legalMoves,
  type MoveReport,
  play,
  playAll,
  type SowReport,
  SWAP,
} from "../../kalah/game.js";
import { formatMove } from "../../kalah/notation.js";
import { gainOf, type Turn } from "../../kalah/turns.js";
import { houseName, SEAT_MARKS, seatName } from "./names.js";
import type { RenderOptions } from "./render-options.js";
import { joinWithDots, lines } from "./text.js";

// Moves in words.

/** The start of a sentence's key: "move" is in the past tense, and "unplayed" in the present. */
type Tense = "move" | "unplayed";

/** The most relays, and the most moves of a turn, that one short line can list. */
const LISTED_RELAYS = 3;
const LISTED_MOVES = 6;

/** The letters of one seat's houses, in capitals for a screen reader. */
function listed({ textMode }: RenderOptions, letters: readonly string[]): string {
  return textMode ? letters.join(", ").toUpperCase() : letters.join(", ");
}

/** Moves in notation as a list to read: "C, F". They are bold, or a small "a" would read as a word. */
export function listMoves(render: RenderOptions, moves: string): string {
  const list = [...moves]
    .map((move) => (move === SWAP ? render.t("button.swap") : listed(render, [move])))
    .join(", ");
  return render.textMode ? list : `**${list}**`;
}

export function describeMove(render: RenderOptions, report: MoveReport, tense: Tense = "move"): string {
  const { t } = render;
  if (report.kind === "swap") return t("move.swap");
  if (report.relays.length > 0) return describeRelays(render, report);
  const { house, sown, landing, capture, extraMove, seat } = report;
  // A single relay, as the turn viewer shows it, may begin in the opponent's row.
  const name = ownerOf(house) === seat ? listed(render, [letterOf(house)]) : houseName(render, house);
  const values = { house: name, count: sown.length };
  if (extraMove) return t("move.extra", values);
  if (capture?.seeds === 0) return t("move.empty-capture", values);
  if (capture) {
    const { seeds, from } = capture;
    return t(`${tense}.capture`, {
      ...values,
      total: seeds + 1,
      count: seeds,
      from: houseName(render, from),
    });
  }
  return landing === STORE[seat]
    ? t(`${tense}.store`, values)
    : t(`${tense}.sow`, { ...values, landing: houseName(render, landing) });
}

/** The houses that a move of avalanche emptied, and where it ended. It reads the same in either tense. */
function describeRelays(render: RenderOptions, report: SowReport): string {
  const { t } = render;
  const { relays, landing, extraMove, seat } = report;
  const values = { route: routeOf(render, report), relays: t("move.relays", { count: relays.length }) };
  if (extraMove) return t("move.relayed-extra", values);
  return landing === STORE[seat]
    ? t("move.relayed-store", values)
    : t("move.relayed", { ...values, landing: houseName(render, landing) });
}

function routeOf(render: RenderOptions, { house, relays }: SowReport): string {
  const whole = relays.length <= LISTED_RELAYS;
  const first = listed(render, [letterOf(house)]);
  if (render.textMode) {
    const houses = relays.map((relay) => houseName(render, relay.house)).join(", ");
    return whole ? render.t("move.route", { house: first, houses }) : first;
  }
  const letters = relays.map((relay) => letterOf(relay.house));
  return [first, ...(whole ? letters : [letters[0], "…", letters.at(-1)])].join("→");
}

/** What a legal move would do. */
export function describeChoice(render: RenderOptions, game: Game, move: string): string {
  return describeMove(render, playAll(game, move).history.at(-1) as MoveReport, "unplayed");
}

export function describeGain({ t }: RenderOptions, reports: readonly MoveReport[]): string {
  return t("turn.gain", { gain: gainOf(reports) });
}

/** Describes a turn. If it has more than three moves, all but the last are listed only by house. */
export function describeTurn(
  render: RenderOptions,
  reports: readonly MoveReport[],
  tense: Tense = "move",
): string {
  const chain = reports.length > 3 ? reports.slice(0, -1) : [];
  const descriptions = reports.slice(chain.length).map((report) => describeMove(render, report, tense));
  if (chain.length > 0)
    descriptions.unshift(render.t("move.chain", { houses: listed(render, chain.map(formatMove)) }));
  // Text mode gives each move a line, or a listener could not tell one move's relays from the next move.
  const hasRelays = reports.some((report) => report.kind === "sow" && report.relays.length > 0);
  const moves =
    render.textMode && hasRelays
      ? lines(...descriptions.map((move, index) => (index === 0 ? move : render.t("move.then", { move }))))
      : joinWithDots(...descriptions);
  return joinWithDots(moves, gainOf(reports) > 0 && describeGain(render, reports));
}

/** A turn in one short line. The board shows the rest. */
export function summariseTurn(
  render: RenderOptions,
  seat: Seat,
  reports: readonly MoveReport[],
  name: string = seatName(render, seat),
): string {
  const { t } = render;
  const houses = listMoves(render, reports.map(formatMove).join(""));
  const played = t(reports.length > LISTED_MOVES ? "turn.played-many" : "turn.played", {
    name,
    houses,
    moves: reports.length,
  });
  const last = reports.at(-1);
  if (last?.kind === "sow" && last.capture)
    return t("turn.captured", { played, seeds: last.capture.seeds + 1 });
  // Relays cannot be followed on the board, so their gain is news.
  const relayed = reports.some((report) => report.kind === "sow" && report.relays.length > 0);
  const seeds = gainOf(reports);
  return relayed && seeds > 0 ? t("turn.stored", { played, seeds }) : played;
}

/** A turn under a board whose seats have no names. Text mode spells out every move. */
export function turnLine(render: RenderOptions, { seat, reports }: Turn): string {
  return render.textMode
    ? `${seatName(render, seat)}: ${describeTurn(render, reports)}`
    : `${SEAT_MARKS[seat]} ${summariseTurn(render, seat, reports)}`;
}

/** Why the mover may not play a house that has seeds, or null if they may play them all. */
export function describeForbidden(render: RenderOptions, game: Game): string | null {
  const { turn, pits } = game.position;
  if (!turn) return null;
  const legal = legalMoves(game);
  const forbidden = HOUSES[turn]
    .filter((house) => seedsIn(pits, house) > 0)
    .map(letterOf)
    .filter((move) => !legal.includes(move));
  const refused = forbidden[0] === undefined ? null : play(game, forbidden[0]);
  if (!refused || refused.ok || (refused.error !== "must-feed" && refused.error !== "no-store")) return null;
  return render.t(`forbidden.${refused.error}`, { houses: listed(render, forbidden) });
}

/** Which moves give an extra move and which capture, for somebody who cannot count them on a board. */
export function describeChances(render: RenderOptions, game: Game): string {
  const reports = legalMoves(game).flatMap((move) => playAll(game, move).history.slice(-1));
  const sowings = reports.filter((report) => report.kind === "sow");
  const part = (key: "chance.extra" | "chance.capture", found: MoveReport[]): string | false =>
    found.length > 0 && render.t(key, { houses: listed(render, found.map(formatMove)) });
  return joinWithDots(
    part(
      "chance.extra",
      sowings.filter(({ extraMove }) => extraMove),
    ),
    part(
      "chance.capture",
      sowings.filter(({ capture }) => capture),
    ),
  );
}
