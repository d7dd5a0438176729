import type { Attempt } from "../../../club/course/attempt.js";
import { bookMargin } from "../../../club/course/best-play.js";
import { LEVEL_MARGIN, learnerSeat } from "../../../club/course/goals.js";
import type { CourseLesson, Page } from "../../../club/course/lessons.js";
import type { Miss } from "../../../club/course/misses.js";
import { extraMoves } from "../../../club/course/turns.js";
import {
  facing,
  HOUSES,
  otherSeat,
  type Pit,
  SEATS,
  STORE,
  seedsIn,
  seedsInAll,
} from "../../../kalah/board.js";
import { winnerOf } from "../../../kalah/ending.js";
import { type Game, playAll, SWAP } from "../../../kalah/game.js";
import { describeEnding } from "../../ui/ending.js";
import { listMoves } from "../../ui/moves.js";
import { houseName, seatName } from "../../ui/names.js";
import { whyNot } from "../../ui/reasons.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { unbroken } from "../../ui/text.js";

// What a page says: its idea, its task, and its answer to a right or a wrong move.

const RULE_TOPICS = ["sowing", "extra", "capture", "ending"] as const;
type RuleTopic = (typeof RULE_TOPICS)[number] | "avalanche";

/** The house that the rules' page on captures asks for. It faces D. */
const PREY = facing(HOUSES.south[3] as Pit);

/** Null for a page of the course. A page of the rules has its own words for its task and for solving it. */
export function ruleTopicOf({ lesson, index }: Page): RuleTopic | null {
  if (lesson === "avalanche") return lesson;
  return lesson === "rules" ? (RULE_TOPICS[index] as RuleTopic) : null;
}

function opponentOn(render: RenderOptions, page: Page): string {
  return seatName(render, otherSeat(learnerSeat(page)));
}

function scoreOf({ position }: Game): string {
  return unbroken(SEATS.map((seat) => seedsIn(position.pits, STORE[seat])).join("–"));
}

export function pageTitle({ t }: RenderOptions, page: Page): string {
  const topic = ruleTopicOf(page);
  return t(topic ? `lesson.${topic}.title` : `course.${page.lesson as CourseLesson}`);
}

/** What stands above the board. */
export function ideaText(render: RenderOptions, { page, game, solved }: Attempt): string {
  const { t, textMode } = render;
  const topic = ruleTopicOf(page);
  if (!topic) {
    const key = `course.${page.lesson as CourseLesson}.${(page.index + 1) as 1 | 2 | 3}` as const;
    return t(key, { opponent: opponentOn(render, page) });
  }
  // Text mode has no bottom row, and no direction round the board.
  const prefix = topic === "sowing" && textMode ? "lesson.sowing-in-words" : (`lesson.${topic}` as const);
  return solved
    ? t(`${prefix}.done`, { score: scoreOf(game) })
    : t(`${prefix}.task`, { house: houseName(render, PREY) });
}

export function taskText(render: RenderOptions, { page, made, miss }: Attempt): string {
  const { t } = render;
  const { goal } = page;
  const count = goal.kind === "again" ? goal.times : 0;
  if (made && !miss)
    return count ? t("course.goal.more", { more: count - made.length }) : t("course.goal.go-on");
  if (goal.kind === "sow") return "";
  return t(`course.goal.${goal.kind}`, {
    ...goal,
    target: Math.floor(seedsInAll(page.start.position.pits) / 2) + 1,
    count: count - made.length,
    opponent: opponentOn(render, page),
  });
}

export function solvedText(render: RenderOptions, { page, game, made }: Attempt): string {
  const { t } = render;
  const { goal, start } = page;
  const opponent = opponentOn(render, page);
  switch (goal.kind) {
    case "win":
      return `${t("course.met.win", { score: scoreOf(game) })} ${describeEnding(render, game)}`;
    case "best":
    case "swap": {
      const kind = goal.kind === "swap" && made !== SWAP ? "stay" : goal.kind;
      return t(`course.met.${kind}`, { opponent, margin: Math.abs(bookMargin(start, learnerSeat(page))) });
    }
    case "sow":
      return "";
    default:
      return t(`course.met.${goal.kind}`, { opponent, count: made.length, margin: LEVEL_MARGIN });
  }
}

export function missText(render: RenderOptions, { page, game }: Attempt, miss: Miss): string {
  const { t } = render;
  const { kind, move, house, reply = "", count = 0, most = 0, lines } = miss;
  const opponent = opponentOn(render, page);
  const shared = kind === "no-win" && lines && whyNot(render, game, lines, (seat) => seatName(render, seat));
  const why =
    shared ||
    t(`course.miss.${kind}`, {
      ...{ opponent, count, most, move: listMoves(render, move), reply: listMoves(render, reply) },
      house: house === undefined ? "" : houseName(render, house),
    });
  if (page.goal.kind === "best" && extraMoves(game).length > 0) return `${t("course.miss.skips")} ${why}`;
  if (!lines?.proven) return why;
  const isDrawn = winnerOf(playAll(game, lines.played).position) === "draw";
  return `${why} ${t(isDrawn ? "course.miss.then-drawn" : "course.miss.then-lost", { opponent })}`;
}
