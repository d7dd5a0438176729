import { DateTime } from "luxon";
import { readDay } from "./day.js";
import { takeHour } from "./hour.js";
import { type Rewrites, rewrite } from "./words.js";

const WORD_FOR_WEEKLY: Readonly<Record<string, string>> = {
  de: "wöchentlich",
  eo: "ĉiusemajne",
  es: "cada semana",
  fr: "chaque semaine",
  "pt-BR": "toda semana",
};

const EVERY = `(?:every|each|jede[nr]?|alle|immer(?: am)?|cada|tod[oa]s? (?:l?[oa]s)|tod[oa]|tou(?:te)?s les|chaque|cx?iun?)`;
const EVERY_WEEK = new RegExp(
  String.raw`\b(?:${EVERY} ?(?:week|woche|semanas?|semaines?|semajn(?:on?|e))|weekly|woe?chentlich|semanal(?:mente)?|hebdo(?:madaire)?)\b,?`,
);
const EVERY_WHAT = new RegExp(String.raw`\b${EVERY} ([\w-]+)`);
const OTHER_PERIODS = /\b(daily|everyday|monthly|biweekly|tae?glich|monatlich|diario|quotidien|cx?iutage)\b/;

/** Turns each way to say "on Fridays" into "every" and one weekday. */
const PLURALS: Rewrites = [
  [
    /\b(?:(?:on|every|immer) )?((?:mon|tues|wednes|thurs|fri|satur|sun)day|\w+tag|mittwoch|sonnabend)s\b(?<!mittags)/,
    "every $1",
  ],
  [
    /\b(?:(?:todos )?los|(?:tous )?les) (?=(?:lun|mar|mie|mer|jue|jeu|vie|ven|sab|sam|dom|dim)[a-z]*s\b)/,
    "every ",
  ],
  [
    /\b(?:(?:tod[ao]s )?(?:as|aos|os|nas|nos) |every |cada )?(segunda|terca|quarta|quinta|sexta|sabado|domingo)s(?:[- ]feiras)?\b/,
    "every $1",
  ],
  [/\b(?:every |chaque )?([a-z]{3,6}(?<!^mi|\bapres-mi)di|dimanche)s\b/, "every $1"],
  [/\bcx?iu(?=(?:lund|mard|merkred|jx?aux?d|vendred|sabat|dimancx?)e\b)/, "every "],
];

/** Any date will do to tell a weekday from other words. */
const SOME_DAY = DateTime.utc(2000, 1, 1);

/** Takes "every", "weekly" or a weekday's plural out of folded text, and leaves the first start. */
export function takeWeekly(
  typed: string,
  language: string,
): { repeats: "weekly" | "otherwise" | null; rest: string } {
  const text = rewrite(typed, [[EVERY_WEEK, " "], ...PLURALS]);
  const [, what] = EVERY_WHAT.exec(text) ?? [];
  const rest = rewrite(text, [[EVERY_WHAT, "$1"]]);
  const isWeekday =
    what !== undefined && readDay(takeHour(what, false).rest, SOME_DAY, language).all[0]?.recursInDays === 7;
  if (OTHER_PERIODS.test(text) || (what !== undefined && !isWeekday)) return { repeats: "otherwise", rest };
  return { repeats: isWeekday || EVERY_WEEK.test(typed) ? "weekly" : null, rest };
}

/** Adds the words that make a start weekly, which `takeWeekly` reads back. */
export function formatWeekly(start: string, language: string): string {
  return `${start} ${WORD_FOR_WEEKLY[language] ?? "weekly"}`;
}
