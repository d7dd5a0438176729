// Times are worded here and not on the page, because browsers lack languages that Node has, such as Esperanto.

/** From reference.mdx, Timestamp Styles. */
const STYLES: Readonly<Record<string, Intl.DateTimeFormatOptions>> = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { day: "2-digit", month: "2-digit", year: "numeric" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

function relative(seconds: number, language: string): string {
  const [unit, size] = UNITS.find(([, each]) => Math.abs(seconds) >= each * 0.98) ?? UNITS[3];
  return new Intl.RelativeTimeFormat(language).format(Math.round(seconds / size), unit);
}

/** The words for each timestamp in a text, by its markup. */
export function wordTimes(text: string, language: string, now: number): Record<string, string> {
  return Object.fromEntries(
    [...text.matchAll(/<t:(\d{1,12})(?::([tTdDfFsSR]))?>/g)].map(([markup, seconds, style = "f"]) => [
      markup,
      style === "R"
        ? relative(Number(seconds) - now / 1000, language)
        : new Date(Number(seconds) * 1000).toLocaleString(language, STYLES[style]),
    ]),
  );
}

/** A date such as "Monday 4 January", for the page's own English text. */
export function wordDay(at: number): string {
  return new Date(at).toLocaleDateString("en-GB", { weekday: "long", day: "numeric", month: "long" });
}
