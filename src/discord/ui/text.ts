const NAME_LENGTH = 24;
/** Control characters, line breaks and bidirectional marks. Joiners stay, because emoji need them. */
const INVISIBLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;
/** Besides spaces, these draw nothing: Hangul fillers, the blank Braille pattern, joiners and lone accents. */
const BLANK = /^[\s\p{C}\p{M}\p{Default_Ignorable_Code_Point}\u2800\u{1d159}]*$/u;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const graphemes = new Intl.Segmenter();

export function isBlank(text: string): boolean {
  return BLANK.test(text);
}

/** User text as one line of limited length, for labels, where Discord applies no markdown. */
export function plainLabel(text: string, length: number = NAME_LENGTH): string {
  // Most names need none of the work below, and a board or a table labels each several times.
  if (text.length <= length && /^\w+( \w+)*$/.test(text)) return text;
  if (isBlank(text)) return "?";
  const line = text
    .replace(INVISIBLE, " ")
    .replace(/(\p{M}{3})\p{M}+/gu, "$1")
    .replace(/\s+/g, " ")
    .trim();
  if (line.length <= length) return line;
  let kept = "";
  for (const { segment } of graphemes.segment(line)) {
    if (kept.length + segment.length >= length) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Gives the same key for two texts that a reader would take for the same. */
export function looksOf(text: string): string {
  const bare = text.normalize("NFKC").replace(/[\s\p{Default_Ignorable_Code_Point}\u2800]/gu, "");
  return bare.toLowerCase();
}

/** User text made safe for a message: it cannot ping, link, format or reorder the text around it. */
export function escaped(text: string, length?: number): string {
  const safe = plainLabel(text, length)
    .replace(/[\\*_~`|<>[\]()#:@.{}$-]/g, "\\$&")
    .replaceAll("@", "@\u200b");
  return RIGHT_TO_LEFT.test(safe) ? `\u2068${safe}\u2069` : safe;
}

export function lines(...parts: (string | false | null | undefined)[]): string {
  return parts.filter((part) => typeof part === "string").join("\n");
}

export function joinWithDots(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** Keeps a figure such as "11–0–5" or "10 min" on one line. A phone would break it at a dash or a space. */
export function unbroken(figure: string): string {
  return figure.replaceAll(" ", "\u00a0").replace(/[–+/-](?=.)/g, "$&\u2060");
}

export function small(text: string): string {
  return `-# ${text}`;
}

/** A time that Discord shows in each reader's own zone and language. "R" counts down by itself, with no edit. */
export function timestamp(ms: number, style: "R" | "d" | "f" | "t" = "R"): string {
  return `<t:${Math.floor(ms / 1000)}:${style}>`;
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** Writes points with fractions, so that 2.5 is "2½". */
export function points(value: number): string {
  const part = ["", "¼", "½", "¾"][Math.round((value % 1) * 4)] ?? "";
  return part && value < 1 ? part : `${Math.floor(value)}${part}`;
}

export function linkTo({
  serverId,
  channelId,
  messageId,
}: {
  serverId: string | null;
  channelId: string;
  messageId: string | null;
}): string {
  return `https://discord.com/channels/${serverId ?? "@me"}/${channelId}${messageId ? `/${messageId}` : ""}`;
}

/** A question mark follows the rating of somebody who has no rank yet. */
export function ratingText({ score, established }: { score: number; established: boolean }): string {
  return `${Math.round(score)}${established ? "" : "?"}`;
}
