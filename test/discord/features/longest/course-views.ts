import { PAGES } from "../../../../src/club/course/lessons.js";
import { triesOn } from "../../../club/course/walk.js";

/** Each page with one answer of every kind that it gives. */
const ATTEMPTS = PAGES.flatMap((page) => [
  ...new Map(triesOn(page).map(({ attempt }) => [attempt.miss?.kind ?? attempt.solved, attempt])).values(),
]);

export function* longest(views, render) {
  yield* ATTEMPTS.map((attempt) => views.pageView(render, attempt));
  yield* ATTEMPTS.filter(({ miss }) => miss?.lines).map((attempt) => views.missView(render, attempt, 99));
  yield* [PAGES, PAGES.filter(({ index }) => index === 0)].map((solved) => views.lessonsView(render, solved));
}
