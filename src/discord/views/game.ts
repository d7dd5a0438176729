import type { AlertKind } from "../../club/alerts.js";
import { type GameRecord, playerOn, sideOnTurn, waitsFor } from "../../club/game-record.js";
import { PAIR_CAP } from "../../club/game-start.js";
import { GLOBAL } from "../../club/ladders.js";
import type { Post } from "../../club/posts.js";
import { type Seat, STORE, seedsIn } from "../../kalah/board.js";
import { type Game, SWAP } from "../../kalah/game.js";
import { bothHaveMoved, latestTurn, otherSide, SIDES, type Side, seatOf, sideAt } from "../../kalah/sides.js";
import { formatId } from "../ids.js";
import { button, type Look, MAX_CONTENT, type Message, type Row } from "../message.js";
import { dotted, lines, linkTo, signed, small, timestamp } from "../text.js";
import { boardText, describeBoard } from "./grid.js";
import { CAPTURE_MARK, describeEnding, describeTurn, EXTRA_MARK, houseButtons } from "./moves.js";
import { levelName, playerName, SEAT_MARKS } from "./names.js";
import { termsLine } from "./terms.js";

/** The board between its two players, with the turn that led to it. `game` may be an earlier state. */
export function tableText(
  look: Look,
  record: GameRecord,
  game: Game,
  note: (side: Side) => string | null = () => null,
): string {
  const seatLine = (seat: Seat): string => {
    const side = sideAt(game, seat);
    const level = playerOn(record, side) === null && record.level !== null && levelName(look, record.level);
    return `${SEAT_MARKS[seat]} ${dotted(playerName(look, record, side), look.t(`seat.${seat}`), level, note(side))}`;
  };
  const latest = latestTurn(game);
  return lines(
    seatLine("north"),
    boardText(look, game),
    seatLine("south"),
    latest &&
      look.t("game.last", {
        name: playerName(look, record, latest.side),
        moves: describeTurn(look, latest.reports),
      }),
  );
}

export function gameView(look: Look, record: GameRecord, heading: string | null = null): Message {
  // Against the computer, nobody else needs the grid.
  if (record.described && record.level !== null && !look.textMode)
    return gameView({ ...look, textMode: true }, record, heading);
  const { t } = look;
  const { game, tournamentId, round, stakes } = record;
  const side = sideOnTurn(record);
  const rows = side ? playRows(look, record, side) : [finishedRow(look, record)];
  const marks = rows
    .flat()
    .map((part) => (part && "label" in part ? part.label : ""))
    .join("");
  const content = lines(
    heading,
    tableText(look, record, game, (each) => (side ? timeLeft(record, each) : null)),
    side ? turnText(look, record, side) : resultText(look, record),
    small(
      dotted(
        tournamentId && t("tournament.round", { round: round ?? 0 }),
        t(`stakes.${stakes}`, { cap: PAIR_CAP }),
        termsLine(look, record),
      ),
    ),
    (marks.includes(EXTRA_MARK) || marks.includes(CAPTURE_MARK)) &&
      small(t("game.marks", { extra: EXTRA_MARK, capture: CAPTURE_MARK })),
  );
  if (content.length > MAX_CONTENT && look.tiles) return gameView({ ...look, tiles: null }, record, heading);
  const described = record.described && !look.textMode;
  return { content, rows, embeds: described ? [{ description: describeBoard(look, game) }] : [] };
}

/** Not edited when the other player moves, so it can be refreshed. */
export function privateGameView(look: Look, record: GameRecord, heading: string | null = null): Message {
  const message = gameView(look, { ...record, described: false }, heading);
  const refresh =
    record.endedAt === null &&
    !waitsFor(record, null) &&
    button(formatId("refresh", record.id), look.t("button.refresh"));
  return { ...message, rows: [...(message.rows ?? []), [refresh]] };
}

/** A board that the bot posts by itself has to call its players. */
export function summoningView(look: Look, record: GameRecord): Message {
  const pings = SIDES.flatMap((side) => playerOn(record, side) ?? []).filter((id) => /^\d+$/.test(id));
  return { ...gameView(look, record, pings.map((id) => `<@${id}>`).join(" ")), pings };
}

function timeLeft({ incrementMs, firstMs, secondMs }: GameRecord, side: Side): string | null {
  if (incrementMs === null) return null;
  const seconds = Math.floor((side === "first" ? firstMs : secondMs) / 1000);
  return `⏱ ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function turnText(look: Look, record: GameRecord, side: Side): string {
  const { t } = look;
  const { game, deadline, drawOfferBy } = record;
  const name = playerName(look, record, side);
  const again = latestTurn(game)?.side === side;
  const turn =
    deadline === null ? t("game.thinking", { name }) : t(again ? "game.again" : "game.turn", { name });
  return lines(
    `👉 ${turn}`,
    game.stage === "swap-offered" && deadline !== null && t("game.swap-offer"),
    drawOfferBy && `🤝 ${t("game.draw-offer", { name: playerName(look, record, drawOfferBy) })}`,
    deadline !== null &&
      small(
        dotted(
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

export function resultText(look: Look, record: GameRecord): string {
  const { t } = look;
  const { outcome, endReason, game } = record;
  const winner = outcome === "draw" ? null : outcome;
  const score = scoreOf(record);
  const loser = winner ? playerName(look, record, otherSide(winner)) : "";
  const headline = winner
    ? `🏆 ${t(endReason === "board" ? "result.win" : "result.win-early", { name: playerName(look, record, winner), score })}`
    : outcome && `🤝 ${t("result.draw", { score })}`;
  const reason =
    endReason === "board" ? describeEnding(look, game) : endReason && t(`end.${endReason}`, { name: loser });
  return lines(headline, reason, ...ratingLines(look, record));
}

function ratingLines(look: Look, record: GameRecord): string[] {
  return SIDES.flatMap((side) => {
    const change = record.changes.find(
      ({ pool, playerId }) => pool === (record.serverId ?? GLOBAL) && playerId === playerOn(record, side),
    );
    if (!change) return [];
    const [before, after] = [Math.round(change.before), Math.round(change.after)];
    return `${after >= before ? "📈" : "📉"} ${playerName(look, record, side)} ${before} → ${after} (${signed(after - before)})`;
  });
}

function playRows({ t }: Look, record: GameRecord, side: Side): Row[] {
  const { id, step, game, level, drawOfferBy, stakes, tournamentId } = record;
  const locked = playerOn(record, side) === null;
  const begun = bothHaveMoved(game);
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
      !computer && begun && !drawOfferBy && button(formatId("draw", id, step), t("button.draw")),
      drawOfferBy && button(formatId("draw-accept", id, step), t("button.draw-accept"), { style: "good" }),
      begun || tournamentId
        ? button(formatId("resign", id), t("button.resign"))
        : button(formatId("abort", id), t("button.abort")),
      button(formatId("terms", id), t("button.rules")),
    ],
  ];
}

function finishedRow({ t }: Look, { id, tournamentId, game }: GameRecord): Row {
  return [
    tournamentId
      ? button(formatId("table", tournamentId, 0), t("button.standings"), { style: "main" })
      : button(formatId("rematch", id), t("button.rematch"), { style: "main" }),
    bothHaveMoved(game) && button(formatId("review", id), t("button.review")),
    button(formatId("terms", id), t("button.rules")),
  ];
}

export function movedView({ t }: Look, post: Post): Message {
  return {
    content: small(t("game.moved", { link: linkTo(post) })),
    rows: [[button(formatId("show", post.id), t("button.show-here"))]],
  };
}

export function alertView(
  look: Look,
  record: GameRecord,
  { kind, playerId }: { kind: AlertKind; playerId: string },
): Message {
  const opponent = playerName(look, record, record.firstId === playerId ? "second" : "first");
  const values = {
    player: `<@${playerId}>`,
    opponent,
    time: timestamp(record.deadline ?? 0),
    link: linkTo(record),
  };
  return { content: look.t(`alert.${kind}`, values), pings: [playerId] };
}
