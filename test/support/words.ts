/** Custom emoji and the addresses of links, which a reader does not see as words. */
const UNREAD = /<a?:\w+:\d+>|\]\(<?https:[^)]+\)/g;

/**
 * How many words a message has. A word has two letters in a row, so "C", "37–11" and emoji are none. Each of `names`
 * counts once, however many parts it has.
 */
export function countWords(text: string, names: readonly string[] = []): number {
  const named = names.reduce((rest, name) => rest.replaceAll(name, "name"), text.replace(UNREAD, " "));
  return named.split(/\s+/).filter((run) => /\p{L}{2}/u.test(run)).length;
}
