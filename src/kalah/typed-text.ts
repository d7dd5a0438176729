/** Far more than the longest game with its turn numbers. */
export const MAX_TEXT = 10_000;

/** A fence's language is dropped only if it cannot be moves. */
const OPENING_FENCE = /```(?![a-f]+\s*\n)[a-z]+[ \r]*\n/gi;
/** A message copied on a phone keeps the backslashes that escape its markdown. */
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
