import { expect, it } from "vitest";
import { countWords } from "./words.js";

it.each([
  ["👉 **Ann Lee** played **C, F** and captured 7!", 4],
  ["<:pit_4:123><a:glow:456> 37–11 · 10+5", 0],
  ["[Your board](https://discord.com/channels/1/2/3) is\u00a0here", 4],
  ["Über ĝi", 2],
])("counts the words of %s", (text, words) => {
  expect(countWords(text, ["Ann Lee"])).toBe(words);
});
