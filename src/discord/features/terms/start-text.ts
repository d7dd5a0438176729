import { MAX_DEAL_MARGIN } from "../../../club/games/deals.js";
import type { GameRecord } from "../../../club/games/record.js";
import { chosenPosition, type Start, whyUnrated } from "../../../club/games/terms.js";
import {
  HOUSES,
  HOUSES_PER_ROW,
  type Position,
  SEATS,
  type Seat,
  STORE,
  seedsIn,
} from "../../../kalah/board.js";
import { replay } from "../../../kalah/game.js";
import { formatPosition } from "../../../kalah/notation.js";
import { firstSeat } from "../../../kalah/setup.js";
import { boardText } from "../../ui/board.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";

/** What the houses begin with, in a few words. Null if each has `rules.seeds`. */
export function housesName({ t }: RenderOptions, start: Start): string | null {
  const { rules, deal } = start;
  if (!deal) return chosenPosition(start) && t("start.position");
  if (rules.capture !== "avalanche") return t("start.shuffled");
  return t("start.uneven", { total: rules.seeds * HOUSES_PER_ROW });
}

/** Who has a game's head start, if anybody has. */
export function weakerIn(render: RenderOptions, record: GameRecord): string | undefined {
  return record.headStart ? playerName(render, record, record.headStart > 0 ? "first" : "second") : undefined;
}

/** Describes the head start, if there is one. It names `weaker`, or else the seat if that is known yet. */
export function headStartName({ t }: RenderOptions, start: Start, weaker?: string): string | null {
  const { headStart, startPosition } = start;
  if (!headStart) return null;
  const seat = SEATS.find((each) => seedsIn(startPosition?.pits ?? [], STORE[each]) > 0);
  const name = weaker ?? (seat && t(`seat.${seat}`));
  const count = Math.abs(headStart);
  return name ? t("start.head-start-for", { count, name }) : t("start.head-start", { count });
}

/** A game's start in a few words, for a list. Empty for the usual start. */
export function startLabel(render: RenderOptions, record: GameRecord): string {
  return joinWithDots(housesName(render, record), headStartName(render, record, weakerIn(render, record)));
}

/** "Unrated", with the reason if the terms allow nothing else. */
export function unratedText({ t }: RenderOptions, start: Start): string {
  const reason = whyUnrated(start);
  return t(reason ? `stakes.why.${reason}` : "stakes.casual");
}

/** A chosen position, for somebody to look at before they agree to play it. */
export function positionPreview(render: RenderOptions, start: Start): string | null {
  const { t } = render;
  const position = chosenPosition(start);
  if (!position) return null;
  const seat = t("start.first-seat", { seat: t(`seat.${firstSeat(start)}`) });
  return lines(
    boardText(render, replay(start)),
    small(joinWithDots(`\`${formatPosition(position)}\``, seat)),
  );
}

function rowOf({ pits }: Position, seat: Seat): string {
  return HOUSES[seat].map((house) => seedsIn(pits, house)).join(", ");
}

function housesSentences({ t }: RenderOptions, start: Start): string[] {
  const { rules, startPosition, deal } = start;
  const chosen = chosenPosition(start);
  if (chosen)
    return SEATS.map((seat) =>
      t("rule.start.row", {
        seat: t(`seat.${seat}`),
        row: rowOf(chosen, seat),
        store: seedsIn(chosen.pits, STORE[seat]),
      }),
    );
  const rows = startPosition
    ? t("rule.start.deal", { row: rowOf(startPosition, "south") })
    : t("rule.start.undealt", { total: rules.seeds * HOUSES_PER_ROW });
  const isBalanced = deal && !whyUnrated(start);
  return isBalanced ? [rows, t("rule.start.balanced", { seeds: MAX_DEAL_MARGIN })] : [rows];
}

/** The first of the rules: what is on the board at the start, and who begins. */
export function startSentences(render: RenderOptions, start: Start, weaker?: string): string[] {
  const { t } = render;
  const board =
    housesName(render, start) === null
      ? t("rule.board", { seeds: start.rules.seeds })
      : [
          t("rule.start.own"),
          ...housesSentences(render, start),
          t("rule.start.first", { seat: t(`seat.${firstSeat(start)}`) }),
        ].join(" ");
  const who = headStartName(render, start, weaker);
  return who ? [board, t("rule.start.head-start", { who })] : [board];
}
