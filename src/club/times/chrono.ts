import { createRequire } from "node:module";
import type { Chrono, ParsedResult } from "chrono-node";
import type { DateTime } from "luxon";

export const CHRONO_LANGUAGES = ["en", "de", "es", "fr", "pt"] as const;
export type ChronoLanguage = (typeof CHRONO_LANGUAGES)[number];

const require = createRequire(import.meta.url);

/** What chrono makes of the text on that day, provided that it used all of it. */
export function parseWhole(language: ChronoLanguage, text: string, today?: DateTime): ParsedResult | null {
  // Loaded on first use, because its five languages take 10 MB and most days nobody types a time.
  const { casual }: { casual: Chrono } = require(`chrono-node/${language}`);
  // Chrono counts days in the host's zone. No zone skips noon, and at noon "tomorrow" is in no doubt.
  const noon = today ? new Date(today.year, today.month - 1, today.day, 12) : new Date(2000, 0, 1, 12);
  const [result] = casual.parse(text, noon);
  return result?.text === text ? result : null;
}
