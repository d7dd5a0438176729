import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { RULE_KEYS } from "../../src/kalah/rules.js";
import { scratchFolder } from "../support/scratch.js";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** The files that fail to compile, in a copy of the rules and the engine where rules.ts is edited. */
function failingFiles(edit) {
  const copy = scratchFolder();
  for (const path of ["src/kalah", "src/engine", "tsconfig.json", "package.json"])
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
  const rules = join(copy, "src/kalah/rules.ts");
  writeFileSync(rules, edit(readFileSync(rules, "utf8")));
  const tsc = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", "--noEmit"], { cwd: copy });
  return { status: tsc.status, files: String(tsc.stdout).match(/^src\/[^(]+/gm) ?? [] };
}

it("compiles with the rules as they are", () => {
  expect(failingFiles((source) => source)).toEqual({ status: 0, files: [] });
});

it.each(RULE_KEYS)("does not compile until a new value of %s is handled", (key) => {
  const value = key === "seeds" ? "8" : '"new"';
  const { files } = failingFiles((source) => source.replace(`${key}: [`, `${key}: [${value}, `));
  expect(files).toContain("src/engine/houses.ts");
});

it("does not compile until a new rule option is handled", () => {
  const { files } = failingFiles((source) => source.replace("seeds: [", 'laps: ["one", "many"], seeds: ['));
  expect(files).toContain("src/engine/houses.ts");
});
