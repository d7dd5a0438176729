import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { FORMAT_NAMES } from "../../src/pairing/formats.js";

const SRC = new URL("../../src/", import.meta.url);
const NAME = `(${FORMAT_NAMES.join("|")})`;
/** A name as a string of TypeScript or SQL, as a key of a table, or as a member of FORMATS. */
const NAMING = new RegExp(`["'\`]${NAME}["'\`]|(^|[{,])\\s*${NAME}\\??:|FORMATS\\.${NAME}\\b`);
const COMMENT = /^\s*(\/\/|\/?\*)/;

function linesNamingAFormat(isWanted) {
  return readdirSync(SRC, { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file.endsWith(".ts") && isWanted(file))
    .flatMap((file) =>
      readFileSync(new URL(file, SRC), "utf8")
        .split("\n")
        .filter((line) => !COMMENT.test(line) && NAMING.test(line))
        .map((line) => `${file}: ${line.trim()}`),
    );
}

it("names a format only inside src/pairing, so that the rest asks the format what to do", () => {
  expect(linesNamingAFormat((file) => file.startsWith("pairing/"))).not.toEqual([]);
  // A server's programme has a part that is called the arena.
  expect(linesNamingAFormat((file) => !/^pairing\/|\/programmes?[/.]/.test(file))).toEqual([]);
});
