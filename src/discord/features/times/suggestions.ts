import type { Suggestion } from "../../interactions/command.js";
import { plainLabel } from "../../ui/text.js";

/** Discord's limit on a suggestion's label, and on its value. */
const MAX_LENGTH = 100;

/** Says what the text so far lacks. Picking it sends the text as typed, which is then asked about or refused. */
export function warning(typed: string, problem: string): Suggestion {
  return {
    name: plainLabel(`⚠ ${problem} · ${plainLabel(typed, MAX_LENGTH)}`, MAX_LENGTH),
    value: plainLabel(typed, MAX_LENGTH),
  };
}

/** What was typed, where a phone has sent a warning's label in place of its value. */
export function typedIn(sent: string): string {
  return sent.replace(/^⚠[^·]*· /, "");
}
