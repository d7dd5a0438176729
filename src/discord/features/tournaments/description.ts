import { MAX_DESCRIPTION } from "../../../club/tournaments/limits.js";
import { escaped, isBlank, lines, plainLabel } from "../../ui/text.js";

/** More lines of description would push the buttons off a phone's screen. */
const MAX_LINES = 6;

/** What is stored of a typed description: no empty lines, and those past the limit run on in the last. */
export function plainDescription(typed: string): string {
  const all = typed.split(/[\r\n]/).filter((line) => !isBlank(line));
  const kept = [...all.slice(0, MAX_LINES - 1), all.slice(MAX_LINES - 1).join(" ")].filter(Boolean);
  return lines(...kept.map((line) => plainLabel(line, Infinity)));
}

/** Shows the description as a quotation, so that nobody takes the organiser's words for the bot's. */
export function quotedDescription(description: string): string {
  return lines(...description.split("\n").map((line) => `> ${escaped(line, MAX_DESCRIPTION)}`));
}
