/** What a player can work on. Every reason for a mistake has one, and each has its lesson and its puzzles. */
export const THEMES = ["capture", "defence", "chain", "hoarding", "tempo", "ending"] as const;
export type Theme = (typeof THEMES)[number];

export function isTheme(word: string): word is Theme {
  return THEMES.some((theme) => theme === word);
}
