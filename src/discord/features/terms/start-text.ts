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
import { isAvalanche, nonDefaultKeys, type RuleKey } from "../../../kalah/rules.js";
import { firstSeat } from "../../../kalah/setup.js";
import { boardText } from "../../ui/board.js";
import { playerName, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";

/** An opening rule applies only to the even start. */
export function hasOpening({ startPosition, deal, headStart }: Start): boolean {
  return !startPosition && !deal && !headStart;
}

/** The options that differ from the default ones and have an effect, but for the seeds. */
export function unusualKeys(start: Start): RuleKey[] {
  return nonDefaultKeys(start.rules).filter(
    (key) => key !== "seeds" && (key !== "opening" || hasOpening(start)),
  );
}

/** What the houses begin with, in a few words. Null if each has `rules.seeds`. */
export function housesName({ t }: RenderOptions, start: Start): string | null {
  const { rules, deal } = start;
  if (!deal) return chosenPosition(start) && t("start.position");
  if (!isAvalanche(rules)) return t("start.shuffled");
  return t("start.uneven", { total: rules.seeds * HOUSES_PER_ROW });
}

/** Who has a game's head start, if anybody has. */
export function weakerIn(render: RenderOptions, record: GameRecord): string | undefined {
  return record.headStart ? playerName(render, record, record.headStart > 0 ? "first" : "second") : undefined;
}

/** The seat with the head start. An offer has none yet. */
export function headStartSeat({ startPosition }: Start): Seat | undefined {
  return SEATS.find((seat) => seedsIn(startPosition?.pits ?? [], STORE[seat]) > 0);
}

/** Describes the head start, if there is one. It names `weaker`, or else the seat if that is known yet. */
export function headStartName(render: RenderOptions, start: Start, weaker?: string): string | null {
  const { t } = render;
  const { headStart } = start;
  if (!headStart) return null;
  const seat = headStartSeat(start);
  const name = weaker ?? (seat && seatName(render, seat));
  const count = Math.abs(headStart);
  return name ? t("start.head-start-for", { count, name }) : t("start.head-start", { count });
}

/** A game's start in a few words, for a list. Empty for the usual start. */
export function startLabel(render: RenderOptions, record: GameRecord): string {
  return joinWithDots(housesName(render, record), headStartName(render, record, weakerIn(render, record)));
}

export function firstMover(render: RenderOptions, start: Start): string {
  return render.t("start.first-seat", { seat: seatName(render, firstSeat(start)) });
}

/** A chosen position, for somebody to look at before they agree to play it. */
export function positionPreview(render: RenderOptions, start: Start): string | null {
  const position = chosenPosition(start);
  if (!position) return null;
  // Nobody has a colour yet, and an offer says in another line who starts.
  const starter = render.t("start.starter-seat", { seat: seatName(render, firstSeat(start)) });
  return lines(
    boardText(render, replay(start)),
    small(joinWithDots(`\`${formatPosition(position)}\``, starter)),
  );
}

function rowOf({ pits }: Position, seat: Seat): string {
  return HOUSES[seat].map((house) => seedsIn(pits, house)).join(", ");
}

function housesSentences(render: RenderOptions, start: Start): string[] {
  const { t } = render;
  const { rules, startPosition, deal } = start;
  const chosen = chosenPosition(start);
  if (chosen)
    return SEATS.map((seat) =>
      t("rule.start.row", {
        seat: seatName(render, seat),
        row: rowOf(chosen, seat),
        store: seedsIn(chosen.pits, STORE[seat]),
      }),
    );
  if (!deal) return [t("brief.seeds", { seeds: rules.seeds })];
  const rows = startPosition
    ? t("rule.start.deal", { row: rowOf(startPosition, "south") })
    : t("rule.start.undealt", { total: rules.seeds * HOUSES_PER_ROW });
  return whyUnrated(start) ? [rows] : [rows, t("rule.start.balanced", { seeds: MAX_DEAL_MARGIN })];
}

/** What is on the board at the start, and who begins. */
export function startSentences(render: RenderOptions, start: Start, weaker?: string): string[] {
  const { t } = render;
  const houses = [...housesSentences(render, start), firstMover(render, start)].join(" ");
  const who = headStartName(render, start, weaker);
  return who ? [houses, `${t("brief.head-start", { who })} ${t("rule.start.head-start")}`] : [houses];
}
