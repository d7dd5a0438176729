/** Folds text to lower case with no accents and single spaces, since phone keyboards differ in those. */
export function fold(typed: string): string {
  return typed
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase()
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim();
}

/** Replacements for `rewrite`, made in order. */
export type Rewrites = readonly (readonly [RegExp, string])[];

export function rewrite(text: string, rewrites: Rewrites): string {
  return rewrites
    .reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text)
    .replace(/ +/g, " ")
    .trim();
}
