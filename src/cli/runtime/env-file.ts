import { existsSync, readFileSync } from "node:fs";
import { parse } from "dotenv";
import { Problem } from "./problem.js";
import { decodeText } from "./text.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Matches a # that is part of a password: before the address's @, or in its password parameter. */
const HASH_IN_PASSWORD = /(?<=:\/\/\S*)#(?=\S*@)|(?<=:\/\/\S*[?&]password=[^\s&"'`]*)#/g;
/** A line such as `NAME=`. It is ignored, so that the example's empty line does not undo a value pasted above it. */
const EMPTY_SETTING = /^\s*(export\s+)?\w+\s*=\s*(""|'')?\s*(\s#.*)?$/;
const HASH_IN_FOLDER = /^\s*(export\s+)?DATA_DIR\s*[=:]\s*[^\s"'`#][^#]*(?<!\s)#/i;

/**
 * dotenv would turn the \n of "D:\new" into a line break, and take a password's # for a comment. So both are replaced
 * during parsing by characters that `text` is known not to hold.
 */
function parseValues(text: string): Record<string, string> {
  const hidden = text.replaceAll("\\", "\0").replace(HASH_IN_PASSWORD, "\u200b");
  return Object.fromEntries(
    Object.entries(parse(hidden)).map(([name, value]) => [
      name.toUpperCase(),
      value.replaceAll("\0", "\\").replaceAll("\u200b", "#"),
    ]),
  );
}

/**
 * Reads `.env`, allowing for byte-order marks and UTF-16. A line that mentions one of `names` but cannot be
 * parsed is an error.
 */
export function readEnvFile(path: string, names: readonly string[]): Environment {
  if (!existsSync(path)) {
    if (existsSync(`${path}.txt`))
      throw new Problem(`There is a ${path}.txt but no ${path}: rename it, without the ".txt".`);
    return {};
  }
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new Problem(
      `${path} cannot be read (${(error as NodeJS.ErrnoException).code}): make it a file that this user may read.`,
    );
  }
  // Zero-width spaces come along when a token is copied from a chat or a web page.
  const text = decodeText(bytes).replace(/[\u200b\ufeff]/g, "");
  if (/\0|^\{\\rtf/.test(text)) throw new Problem(`${path} is not plain text: save it again as UTF-8.`);
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(EMPTY_SETTING, ""));
  const values = parseValues(lines.join("\n"));
  for (const [index, line] of lines.entries()) {
    if (/^["'\s]*postgres(ql)?:\/\//i.test(line))
      throw new Problem(
        `Line ${index + 1} of ${path} is a bare address: put DATABASE_URL= before it, on that line.`,
      );
    if (/^[\w-]{20,}\.[\w-]{4,}\.[\w-]{20,}$/.test(line.trim()))
      throw new Problem(`Line ${index + 1} of ${path} is a bare token: put DISCORD_TOKEN= before it.`);
    if (HASH_IN_FOLDER.test(line))
      throw new Problem(
        `Line ${index + 1} of ${path} has a # that may be part of the folder's name: put the name in quotes, or a space before a comment.`,
      );
    const name = names.find((known) => new RegExp(`^[^#=]*\\b${known}\\b`, "i").test(line));
    if (name && !(name in values))
      throw new Problem(`Line ${index + 1} of ${path} cannot be read: write it as ${name}=value.`);
  }
  return values;
}
