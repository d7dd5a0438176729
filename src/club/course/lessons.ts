import { type Game, replay } from "../../kalah/game.js";
import { parsePosition } from "../../kalah/notation.js";
import type { Theme } from "../../kalah/reasons/themes.js";
import { DEFAULT_RULES, type Rules } from "../../kalah/rules.js";

// The rules' pages and the course. Button ids and stored progress name a page by its lesson and its place in it, so
// add a page last. Run `npm run course` after changing a position whose goal is "win".

export type Goal =
  /** Sow any house. */
  | { readonly kind: "sow" }
  | { readonly kind: "again"; readonly times: number }
  | { readonly kind: "capture"; readonly seeds: number }
  /** Leave the opponent no extra move, or no capture in their whole next turn. */
  | { readonly kind: "block" | "safe" }
  /** Win against best play. It is the only goal that takes more than one turn. */
  | { readonly kind: "win" }
  /** By the opening book: play the best turn, swap or not, or play a first turn that is about level. */
  | { readonly kind: "best" | "swap" | "level" };

interface Exercise {
  readonly goal: Goal;
  /** The learner has the seat that is to move. */
  readonly start: Game;
}

export interface Page extends Exercise {
  readonly lesson: LessonName;
  readonly index: number;
}

function at(text: string, goal: Goal, rules: Rules = DEFAULT_RULES): Exercise {
  const position = parsePosition(`${text} S`);
  if (!position.ok) throw new Error(`A lesson's position cannot be read: ${text}`);
  return { goal, start: replay({ rules, startPosition: position.value }) };
}

function after(moves: string, goal: Goal, rules: Rules = DEFAULT_RULES): Exercise {
  return { goal, start: replay({ rules, startPosition: null }, moves) };
}

const again = (times: number): Goal => ({ kind: "again", times });
const capture = (seeds: number): Goal => ({ kind: "capture", seeds });
const SAFE: Goal = { kind: "safe" };
const WIN: Goal = { kind: "win" };
const PIE: Rules = { ...DEFAULT_RULES, opening: "pie" };

const EXERCISES = {
  rules: [
    after("", { kind: "sow" }),
    at("2,6,1,3,5,4/3/4,5,1,4,3,4/3", again(1)),
    at("1,2,5,0,4,3/8/2,3,7,1,2,3/7", capture(8)),
    at("0,0,0,0,0,2/24/1,0,2,0,0,1/18", WIN),
  ],
  avalanche: [at("1,2,0,2,0,2/16/2,0,3,0,1,2/17", again(1), { ...DEFAULT_RULES, capture: "avalanche" })],
  counting: [
    at("0,1,1,4,2,0/17/1,1,5,3,2,0/11", again(1)),
    at("1,5,3,4,3,0/15/0,1,2,0,0,1/13", again(1)),
    at("0,1,1,1,4,0/19/0,5,0,0,0,5/12", { kind: "block" }),
  ],
  chains: [
    at("2,1,3,3,0,0/12/1,0,1,5,2,0/18", again(2)),
    at("6,1,3,0,0,4/10/2,1,0,0,1,6/14", again(3)),
    at("6,4,0,1,0,5/7/3,1,0,1,5,1/14", again(4)),
  ],
  order: [
    at("0,2,1,3,2,2/15/0,4,3,0,1,0/15", again(2)),
    at("0,1,1,4,2,1/16/1,1,5,3,2,0/11", again(3)),
    at("0,4,0,3,2,1/14/0,3,1,0,2,6/12", again(5)),
  ],
  captures: [
    at("2,0,2,0,0,6/10/0,5,0,1,0,6/16", capture(6)),
    at("2,1,3,1,0,0/13/5,2,1,4,1,0/15", capture(6)),
    at("1,2,0,1,2,2/12/1,4,5,0,1,1/16", capture(5)),
  ],
  dodging: [
    at("5,0,0,0,1,4/18/0,0,1,2,2,0/15", SAFE),
    at("1,2,2,6,4,0/13/1,0,4,0,3,0/12", SAFE),
    at("5,7,1,0,0,0/14/0,0,0,0,1,1/19", SAFE),
  ],
  laps: [
    at("0,0,2,4,1,8/12/0,2,0,3,1,4/11", capture(6)),
    at("2,13,0,1,0,3/10/2,0,2,0,3,1/11", capture(5)),
    at("0,1,0,2,2,7/16/3,3,1,0,0,2/11", capture(4)),
  ],
  hoarding: [
    at("0,0,1,0,0,6/18/0,0,0,0,0,1/22", WIN),
    at("0,0,2,0,7,0/16/0,0,0,0,1,1/21", WIN),
    at("0,0,0,1,1,6/17/0,0,0,2,0,0/21", WIN),
  ],
  starving: [
    at("0,0,3,0,0,3/19/0,0,0,0,0,1/22", WIN),
    at("0,2,0,4,0,4/15/0,0,0,0,1,0/22", WIN),
    at("0,0,0,3,1,4/17/0,0,0,0,1,0/22", WIN),
  ],
  tempo: [
    at("0,0,0,1,1,0/21/0,0,0,0,1,4/20", WIN),
    at("0,0,0,2,1,0/20/0,0,0,3,0,3/19", WIN),
    at("0,0,1,1,0,0/20/0,0,2,0,0,6/18", WIN),
  ],
  ending: [
    at("0,3,1,0,1,3/16/0,0,1,0,0,0/23", WIN),
    at("0,0,0,0,2,2/22/0,1,1,0,0,0/20", WIN),
    at("0,0,0,1,0,1/19/0,2,0,4,0,0/21", WIN),
  ],
  opening: [after("", { kind: "best" }), after("A", { kind: "best" }), after("E", again(2))],
  pie: [
    after("CF", { kind: "swap" }, PIE),
    after("B", { kind: "swap" }, PIE),
    after("", { kind: "level" }, PIE),
  ],
} satisfies Record<string, Exercise[]>;

export type LessonName = keyof typeof EXERCISES;
/** The lessons that teach how to play well, and not what the rules are. */
export type CourseLesson = Exclude<LessonName, "rules" | "avalanche">;

const NAMES = Object.keys(EXERCISES) as LessonName[];

export const PAGES: readonly Page[] = NAMES.flatMap((lesson) =>
  EXERCISES[lesson].map((exercise, index) => ({ ...exercise, lesson, index })),
);

/** The lessons in the order that they are taught. Avalanche is a variant, and so stands aside. */
export const SYLLABUS = NAMES.filter((name) => name !== "avalanche");

/** The puzzles that practise a lesson. A theme's own lesson is the first that has it. */
export const LESSON_THEMES: Readonly<Partial<Record<LessonName, Theme>>> = {
  chains: "chain",
  order: "chain",
  captures: "capture",
  dodging: "defence",
  laps: "capture",
  hoarding: "hoarding",
  starving: "hoarding",
  tempo: "tempo",
  ending: "ending",
};

/** None for an unknown lesson. */
export function pagesOf(lesson: string): Page[] {
  return PAGES.filter((page) => page.lesson === lesson);
}

export function lessonFor(theme: string): LessonName | undefined {
  return SYLLABUS.find((lesson) => LESSON_THEMES[lesson] === theme);
}
