import type { AlertKind } from "../../../club/games/alerts.js";
import { type GameRecord, playerOn, sideOnTurn, waitsFor } from "../../../club/games/record.js";
import { PAIR_CAP } from "../../../club/games/start.js";
import type { Post } from "../../../club/posts.js";
import { GLOBAL } from "../../../club/ratings/ladders.js";
import { type Seat, STORE, seedsIn } from "../../../kalah/board.js";
import { type Game, SWAP } from "../../../kalah/game.js";
import {
  bothHaveMoved,
  latestTurn,
  otherSide,
  SIDES,
  type Side,
  seatOf,
  sideAt,
} from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { boardText } from "../../ui/board.js";
import { describeBoard } from "../../ui/board-in-words.js";
import { button, MAX_CONTENT, type Message, type Row } from "../../ui/message.js";
import { CAPTURE_MARK, describeEnding, describeTurn, EXTRA_MARK, houseButtons } from "../../ui/moves.js";
import { levelName, playerName, SEAT_MARKS } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, signed, small, timestamp } from "../../ui/text.js";
import { termsLine } from "../terms/views.js";

/** The board between its two players, with the turn that led to it. `game` may be an earlier state. */
export function boardWithPlayers(
  render: RenderOptions,
  record: GameRecord,
  game: Game,
  note: (side: Side) => string | null = () => null,
): string {
  const seatLine = (seat: Seat): string => {
    const side = sideAt(game, seat);
    const level = playerOn(record, side) === null && record.level !== null && levelName(render, record.level);
    return `${SEAT_MARKS[seat]} ${joinWithDots(playerName(render, record, side), render.t(`seat.${seat}`), level, note(side))}`;
  };
  const latest = latestTurn(game);
  return lines(
    seatLine("north"),
    boardText(render, game),
    seatLine("south"),
    latest &&
      render.t("game.last", {
        name: playerName(render, record, latest.side),
        moves: describeTurn(render, latest.reports),
      }),
  );
}

export function gameView(render: RenderOptions, record: GameRecord, heading: string | null = null): Message {
  // Against the computer, the only player uses text mode, so the public board can use it too.
  if (record.anyTextMode && record.level !== null && !render.textMode)
    return gameView({ ...render, textMode: true }, record, heading);
  const { t } = render;
  const { game, tournamentId, round, stakes } = record;
  const side = sideOnTurn(record);
  const rows = side ? playRows(render, record, side) : [finishedRow(render, record)];
  const marks = rows
    .flat()
    .map((part) => (part && "label" in part ? part.label : ""))
    .join("");
  const content = lines(
    heading,
    boardWithPlayers(render, record, game, (each) => (side ? timeLeft(record, each) : null)),
    side ? turnText(render, record, side) : resultText(render, record),
    small(
      joinWithDots(
        tournamentId && t("tournament.round", { round: round ?? 0 }),
        t(`stakes.${stakes}`, { cap: PAIR_CAP }),
        termsLine(render, record),
      ),
    ),
    (marks.includes(EXTRA_MARK) || marks.includes(CAPTURE_MARK)) &&
      small(t("game.marks", { extra: EXTRA_MARK, capture: CAPTURE_MARK })),
  );
  if (content.length > MAX_CONTENT && render.tiles)
    return gameView({ ...render, tiles: null }, record, heading);
  const anyTextMode = record.anyTextMode && !render.textMode;
  return { content, rows, embeds: anyTextMode ? [{ description: describeBoard(render, game) }] : [] };
}

/** Has a Refresh button, because it is not edited when a human opponent moves. */
export function privateGameView(
  render: RenderOptions,
  record: GameRecord,
  heading: string | null = null,
): Message {
  const message = gameView(render, { ...record, anyTextMode: false }, heading);
  const refresh =
    record.endedAt === null &&
    !waitsFor(record, null) &&
    button(formatId("refresh", record.id), render.t("button.refresh"));
  return { ...message, rows: [...(message.rows ?? []), [refresh]] };
}

/** For a board that the bot posts unprompted, which its players would otherwise not notice. */
export function gameViewWithPings(render: RenderOptions, record: GameRecord): Message {
  const pings = SIDES.flatMap((side) => playerOn(record, side) ?? []).filter((id) => /^\d+$/.test(id));
  return { ...gameView(render, record, pings.map((id) => `<@${id}>`).join(" ")), pings };
}

function timeLeft({ incrementMs, firstMs, secondMs }: GameRecord, side: Side): string | null {
  if (incrementMs === null) return null;
  const seconds = Math.floor((side === "first" ? firstMs : secondMs) / 1000);
  return `⏱ ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function turnText(render: RenderOptions, record: GameRecord, side: Side): string {
  const { t } = render;
  const { game, deadline, drawOfferBy } = record;
  const name = playerName(render, record, side);
  const again = latestTurn(game)?.side === side;
  const turn =
    deadline === null ? t("game.thinking", { name }) : t(again ? "game.again" : "game.turn", { name });
  return lines(
    `👉 ${turn}`,
    game.stage === "swap-offered" && deadline !== null && t("game.swap-offer"),
    drawOfferBy && `🤝 ${t("game.draw-offer", { name: playerName(render, record, drawOfferBy) })}`,
    deadline !== null &&
      small(
        joinWithDots(
          t("game.deadline", { time: timestamp(deadline) }),
          !record.canPost && record.level === null && t("game.no-alerts"),
        ),
      ),
  );
}

/** By default, the winner's store first. */
export function scoreOf(
  { game, outcome }: GameRecord,
  lead: Side = outcome === "second" ? "second" : "first",
): string {
  return ([lead, otherSide(lead)] as const)
    .map((side) => seedsIn(game.position.pits, STORE[seatOf(game, side)]))
    .join("–");
}

export function resultText(render: RenderOptions, record: GameRecord): string {
  const { t } = render;
  const { outcome, endReason, game } = record;
  const winner = outcome === "draw" ? null : outcome;
  const score = scoreOf(record);
  const loser = winner ? playerName(render, record, otherSide(winner)) : "";
  const headline = winner
    ? `🏆 ${t(endReason === "board" ? "result.win" : "result.win-early", { name: playerName(render, record, winner), score })}`
    : outcome && `🤝 ${t("result.draw", { score })}`;
  const reason =
    endReason === "board"
      ? describeEnding(render, game)
      : endReason && t(`end.${endReason}`, { name: loser });
  return lines(headline, reason, ...ratingLines(render, record));
}

function ratingLines(render: RenderOptions, record: GameRecord): string[] {
  return SIDES.flatMap((side) => {
    const change = record.ratingChanges.find(
      ({ pool, playerId }) => pool === (record.serverId ?? GLOBAL) && playerId === playerOn(record, side),
    );
    if (!change) return [];
    const [before, after] = [Math.round(change.before), Math.round(change.after)];
    return `${after >= before ? "📈" : "📉"} ${playerName(render, record, side)} ${before} → ${after} (${signed(after - before)})`;
  });
}

function playRows({ t }: RenderOptions, record: GameRecord, side: Side): Row[] {
  const { id, step, game, level, drawOfferBy, stakes, tournamentId } = record;
  const locked = playerOn(record, side) === null;
  const bothMoved = bothHaveMoved(game);
  const computer = level !== null;
  return [
    ...houseButtons(game, (move) => formatId("sow", id, step, move), { marked: stakes !== "rated", locked }),
    [
      game.stage === "swap-offered" &&
        !locked &&
        button(formatId("sow", id, step, SWAP), t("button.swap"), { style: "good" }),
      computer &&
        (locked
          ? button(formatId("refresh", id), t("button.refresh"))
          : button(formatId("hint", id, step), t("button.hint"))),
      computer &&
        button(formatId("undo", id, step), t("button.undo"), {
          disabled: !game.history.some(({ seat }, index) => playerOn(record, sideAt(game, seat, index))),
        }),
      !computer && bothMoved && !drawOfferBy && button(formatId("draw", id, step), t("button.draw")),
      drawOfferBy && button(formatId("draw-accept", id, step), t("button.draw-accept"), { style: "good" }),
      bothMoved || tournamentId
        ? button(formatId("resign", id), t("button.resign"))
        : button(formatId("abort", id), t("button.abort")),
      button(formatId("terms", id), t("button.rules")),
    ],
  ];
}

function finishedRow({ t }: RenderOptions, { id, tournamentId, game }: GameRecord): Row {
  return [
    tournamentId
      ? button(formatId("table", tournamentId, 0), t("button.standings"), { style: "main" })
      : button(formatId("rematch", id), t("button.rematch"), { style: "main" }),
    bothHaveMoved(game) && button(formatId("review", id), t("button.review")),
    button(formatId("terms", id), t("button.rules")),
  ];
}

export function movedView({ t }: RenderOptions, post: Post): Message {
  return {
    content: small(t("game.moved", { link: linkTo(post) })),
    rows: [[button(formatId("show", post.id), t("button.show-here"))]],
  };
}

export function alertView(
  render: RenderOptions,
  record: GameRecord,
  { kind, playerId }: { kind: AlertKind; playerId: string },
): Message {
  const opponent = playerName(render, record, record.firstId === playerId ? "second" : "first");
  const values = {
    player: `<@${playerId}>`,
    opponent,
    time: timestamp(record.deadline ?? 0),
    link: linkTo(record),
  };
  return { content: render.t(`alert.${kind}`, values), pings: [playerId] };
}
