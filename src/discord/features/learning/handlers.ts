import { attemptAt } from "../../../club/course/attempt.js";
import { lessonFor, type Page, pagesOf } from "../../../club/course/lessons.js";
import {
  markSolved,
  nextPage,
  openingPage,
  type Progress,
  progressOf,
} from "../../../club/course/progress.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, privately, type Reply } from "../../interactions/reply.js";
import { missView, pageView } from "./page-view.js";
import { AVALANCHE_PAGE, helpView, lessonsView } from "./views.js";

/** Shows the page that `choose` picks, or the list of lessons if it picks none. */
async function open(context: Context, choose: (progress: Progress) => Page | undefined): Promise<Reply> {
  const progress = await progressOf(context.club, context.person.id);
  const page = choose(progress);
  return inPlace(context, (render) =>
    page ? pageView(render, attemptAt(page)) : lessonsView(render, progress),
  );
}

async function play(context: Context, lesson: string, index: number, moves = ""): Promise<Reply> {
  const page = pagesOf(lesson)[index];
  if (!page) return open(context, () => undefined);
  const attempt = attemptAt(page, moves);
  if (attempt.solved) await markSolved(context.club, context.person, page);
  return inPlace(context, (render) => pageView(render, attempt));
}

function playNumbered(context: Context, number: number, move = ""): Promise<Reply> {
  return number < AVALANCHE_PAGE ? play(context, "rules", number, move) : play(context, "avalanche", 0, move);
}

export const commands = {
  rules: command({}, (context) => playNumbered(context, 0)),
  help: command({}, () => privately(helpView)),
};

export const handlers = {
  learn: (context) => open(context, nextPage),
  "learn-theme": (context, theme) =>
    open(context, (progress) => openingPage(progress, lessonFor(theme) ?? "")),
  /** The button lists the lessons, and the list's menu opens one. */
  lessons: (context) => open(context, (progress) => openingPage(progress, context.values[0] ?? "")),
  course: play,
  "course-play": play,
  "course-show": (context, lesson, index, moves, step) => {
    const page = pagesOf(lesson)[index];
    if (!page) return open(context, () => undefined);
    return inPlace(context, (render) => missView(render, attemptAt(page, moves), step));
  },
  lesson: playNumbered,
  "lesson-sow": playNumbered,
} satisfies Partial<Handlers>;
