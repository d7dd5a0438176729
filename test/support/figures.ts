/** A message's text as it reads, without the invisible marks that keep each figure on one line. */
export function read({ content }: { content: string }): string {
  return content.replaceAll("\u2060", "").replaceAll("\u00a0", " ");
}
