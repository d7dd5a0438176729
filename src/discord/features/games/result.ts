import {
  isLevelUnbeaten,
  LEVELS,
  whyNoLevel,
  winnerAgainstComputer,
} from "../../../club/computer/computer.js";
import { nearsOvertimeEnd } from "../../../club/games/event-end.js";
import { type GameRecord, playerOn, type RatingChange } from "../../../club/games/record.js";
import { countsForRating, MOVES_OF_REAL_GAME } from "../../../club/games/turns.js";
import { GLOBAL } from "../../../club/ladders.js";
import { lackOf } from "../../../club/ratings/places.js";
import { WINNING_LEAD } from "../../../club/tournaments/adjudication.js";
import { STORE, seedsIn } from "../../../kalah/board.js";
import { lastMoveBy, otherSide, SIDES, type Side, seatOf, sideAt, sideToMove } from "../../../kalah/sides.js";
import { formatHas } from "../../../pairing/formats.js";
import { describeEnding } from "../../ui/ending.js";
import { computerName, playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, signed, small, unbroken } from "../../ui/text.js";
import { tournamentSequel } from "./event-end-text.js";
import { nextGameWaitsText, seriesText } from "./series-text.js";

/** The two stores as a score, with `lead`'s first. That is the winner's by default. */
export function scoreOf(
  { game, outcome }: GameRecord,
  lead: Side = outcome === "second" ? "second" : "first",
): string {
  const stored = (side: Side): number => seedsIn(game.position.pits, STORE[seatOf(game, side)]);
  return unbroken(`${stored(lead)}–${stored(otherSide(lead))}`);
}

/** Whether the stores decided the game. Only then does its result show a score. */
export function isDecidedByStores({ endReason }: GameRecord): boolean {
  return endReason === "board" || endReason === "adjudicated";
}

/** Whether the second player has won a tournament game by forfeit before any move, and so has yet to show up. */
export function isToClaim({ format, endReason, moves, stakes }: GameRecord): boolean {
  return format !== null && endReason === "forfeit" && moves === "" && stakes !== "voided";
}

function headlineOf(render: RenderOptions, record: GameRecord, isPublic: boolean): string | null {
  const { t } = render;
  const { outcome, level } = record;
  if (!outcome) return null;
  const onBoard = isDecidedByStores(record);
  const score = scoreOf(record);
  if (outcome === "draw") return `🤝 ${t(onBoard ? "result.draw" : "result.draw-agreed", { score })}`;
  const name = playerName(render, record, outcome);
  if (level !== null && winnerAgainstComputer(record) === "player")
    return `### 🎉 ${t(isPublic ? "result.beat" : "result.you-beat", { name, level: computerName(render, level), score })}`;
  return `🏆 ${t(onBoard ? "result.win" : "result.win-early", { name, score })}`;
}

function reasonOf(render: RenderOptions, record: GameRecord): string | null {
  const { t } = render;
  const { outcome, endReason, endedBy, game } = record;
  const named = (side: Side): { name: string } => ({ name: playerName(render, record, side) });
  const loser = outcome === "first" ? "second" : "first";
  switch (endReason) {
    case null:
    case "agreement":
      return null;
    case "board": {
      const ending = describeEnding(render, game, (seat) => playerName(render, record, sideAt(game, seat)));
      return ending && small(ending);
    }
    case "aborted":
      return endedBy ? t("end.aborted-by", named(endedBy)) : t("end.aborted");
    case "idle":
      return t("end.idle", named(sideToMove(game) ?? "first"));
    case "forfeit":
      return t(lastMoveBy(game, loser) === null ? "end.forfeit" : "end.time", named(loser));
    case "adjudicated": {
      const cause = formatHas(record.format, "adjudicates") ? "adjudicated" : "abandoned";
      return t(`end.${nearsOvertimeEnd(record) ? "overtime" : cause}`, { lead: WINNING_LEAD });
    }
    default:
      return t(`end.${endReason}`, named(loser));
  }
}

/** What a win against the computer has earned, if that is not simply its level. */
function levelLine({ t }: RenderOptions, record: GameRecord): string | false {
  if (winnerAgainstComputer(record) !== "player") return false;
  const reason = whyNoLevel(record);
  if (reason) return isLevelUnbeaten(record) && small(t(`result.no-level.${reason}`));
  return record.level === LEVELS.at(-1) && `👑 ${t("result.top-level")}`;
}

/** One line for each player who earned any. The top level has its own line. */
function milestoneLines(render: RenderOptions, record: GameRecord): string[] {
  const { t } = render;
  const { level, earned } = record;
  return SIDES.flatMap((side) => {
    const names = (earned ?? [])
      .filter(({ playerId }) => playerId === playerOn(record, side))
      .filter(({ kind }) => kind !== "level" || level !== LEVELS.at(-1))
      .map(({ kind }) => t(`milestone.${kind}`, { level: level ?? 0 }));
    if (names.length === 0) return [];
    const line = t("milestone.earned", { milestones: joinWithDots(...names) });
    return `🏅 ${joinWithDots(level === null && playerName(render, record, side), line)}`;
  });
}

function ratingChangeOf(record: GameRecord, side: Side): RatingChange | undefined {
  return record.ratingChanges.find(
    ({ pool, playerId }) => pool === (record.serverId ?? GLOBAL) && playerId === playerOn(record, side),
  );
}

/** Whether the player still had no rank after this game. Their later games do not change that. */
function isSettling({ period, won, drawn, lost, shortGames }: RatingChange): boolean {
  return won !== null && lackOf({ period, won, drawn: drawn ?? 0, lost: lost ?? 0, shortGames }) > 0;
}

function ratingLines(render: RenderOptions, record: GameRecord): (string | false)[] {
  const { t } = render;
  const { stakes, outcome, endReason } = record;
  // The reason for an adjudication says this itself.
  if (stakes === "rated" && endReason !== "adjudicated" && !countsForRating(record))
    return [small(t("result.unrated"))];
  const changes = SIDES.flatMap((side) => {
    const change = ratingChangeOf(record, side);
    return change ? { ...change, name: playerName(render, record, side) } : [];
  });
  return [
    ...changes.map((change) => {
      const [before, after] = [Math.round(change.before), Math.round(change.after)];
      const mark = after === before ? "➡️" : after > before ? "📈" : "📉";
      const line = `${mark} ${change.name} ${unbroken(`${before} → ${after}`)}`;
      // A newcomer's rating moves by hundreds, and such a loss would read like a punishment.
      return isSettling(change) ? line : `${line} (${signed(after - before)})`;
    }),
    changes.some(isSettling) && small(t("result.settling")),
    // After a win or a loss the ratings move as expected, but after a draw between equals they seem to be wrong.
    outcome === "draw" && changes.some(({ edge }) => edge !== 0) && small(t("ladder.allowance")),
    changes.some(({ short }) => short) && small(t("ladder.short-game", { moves: MOVES_OF_REAL_GAME })),
  ];
}

/** `isPublic` is whether anybody but its players may read it. Only a private result says "you". */
export function resultText(
  render: RenderOptions,
  record: GameRecord,
  { isPublic }: { isPublic: boolean } = { isPublic: record.shared },
): string {
  const series = seriesText(render, record);
  return lines(
    headlineOf(render, record, isPublic),
    reasonOf(render, record),
    levelLine(render, record),
    ...milestoneLines(render, record),
    isToClaim(record) && render.t("end.claim", { name: playerName(render, record, "second") }),
    series && `🏁 ${series}`,
    nextGameWaitsText(render, record),
    tournamentSequel(render, record),
    ...ratingLines(render, record),
  );
}
