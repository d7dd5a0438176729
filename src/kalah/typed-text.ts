/** The longest text that is read, which is far more than any game with its turn numbers. */
export const MAX_TEXT = 10_000;

/** The start of a code fence with its language, as in "```text". A word of the letters a-f stays, as it may be moves. */
const OPENING_FENCE = /```(?![a-f]+\s*\n)[a-z]+[ \r]*\n/gi;
/** Quotes, and also backslashes, because a message copied on a phone keeps those that escape its markdown. */
const QUOTES = /[`"'“”„‘’‚«»\\]/g;

/**
 * Text without what keyboards and chats add to it: code fences, quotes, invisible marks and other forms of
 * digits and dashes. Each run of blanks becomes one space, or one line break if it held any.
 */
export function tidy(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\u200b/g, " ")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/\s+/g, (blanks) => (blanks.includes("\n") ? "\n" : " "))
    .replace(OPENING_FENCE, " ")
    .replace(QUOTES, " ")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/ +/g, " ")
    .trim();
}

export function numbersIn(text: string): number[] {
  return (text.match(/\d+/g) ?? []).map(Number);
}
