import { readDuration } from "./duration.js";
import { type Rewrites, rewrite } from "./words.js";

/** Three or four digits that are no part of a date, an offset or a longer number, with any unit of an hour. */
const JOINED =
  /(?<![\w/:.+-]|\+ |(?:utc|gmt) ?- |<t:)([01]?\d|2[0-3])([0-5]\d)(?: ?(?:h|hs|hrs?|hours)\b|(?= ?[ap]\.?m?\b)|(?=z\b|\+)|(?![\w/:-]|\.\d))/g;
const OFFSET = /[+-] ?\d[\d:]*(?: [a-z/_]+)?$/;

/** "8p" and "8:30p". */
const ANYWHERE: Rewrites = [[/(?<=\d ?)p\b(?!\.? ?m\b)/g, "pm"]];
/** Other languages write "8a" for "eighth", and "8 a" before "las". */
const IN_ENGLISH: Rewrites = [[/(?<=(?<!\b(?:la|je) \d?)\d)a\b(?!\.? ?m\b| de\b)/g, "am"]];

/** Spells out the hours that people shorten in folded text: "1900", "830pm" and "8p". */
export function withFullHours(text: string, language: string): string {
  const numbers = text.replace(OFFSET, "").match(/\d+/g)?.length ?? 0;
  const split = text.replace(JOINED, (joined, hour: string, minute: string, index: number) => {
    // Beside a date's other numbers 2030 is a year, and "120" by itself may be minutes.
    const mayBeYear = /^20[2-5]\d$/.test(joined) && numbers > 1;
    const mayBeCount = hour.length === 1 && (joined === text || /h/.test(joined));
    const [next = ""] = /^ [a-z]+/.exec(text.slice(index + joined.length)) ?? [];
    const isWait = next !== "" && readDuration(joined + next) !== null;
    return mayBeYear || mayBeCount || isWait ? joined : `${hour}:${minute}`;
  });
  return rewrite(split, language === "en" ? [...ANYWHERE, ...IN_ENGLISH] : ANYWHERE);
}
