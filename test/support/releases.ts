import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

const FOLDER = new URL("../fixtures/releases/", import.meta.url);

/** The versions that `npm run record-release` has recorded. */
export const RELEASES = readdirSync(FOLDER);

export function releaseFile(version, name) {
  const bytes = readFileSync(new URL(`${version}/${name}`, FOLDER));
  return String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
}
