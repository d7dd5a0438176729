/** Each line is a result, an arrow, and the typed texts that give it. */
export function table(lines) {
  return lines
    .trim()
    .split("\n")
    .flatMap((line) => {
      const [expected, texts] = line.trim().split(" <- ");
      return texts.split("; ").map((typed) => [typed, expected]);
    });
}
