import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { layerFile } from "../../../src/engine/endgames/files.js";
import { kalah } from "../../support/process.js";

// Too hard to prove, so the first tables are built while it is searched.
const REQUEST = `${JSON.stringify({ rules: { seeds: 7 }, ms: 1500 })}\n`;

describe("the endgame tables of kalah analyse", () => {
  let folder = "";
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), "kalah-analyse-"));
  });
  afterEach(() => rmSync(folder, { recursive: true, force: true }));

  async function ask(settings, whileRunning = async () => {}) {
    const engine = kalah(["analyse", "--jsonl"], settings, folder);
    engine.child.stdin.write(REQUEST);
    await engine.says(/"exact":false/);
    await whileRunning();
    engine.child.stdin.end();
    expect(await engine.exited).toBe(0);
    return engine;
  }

  it("are cached in DATA_DIR, up to the size that MEMORY_MB allows", async () => {
    const cache = join(folder, "elsewhere", "endgames");
    await ask({ DATA_DIR: "elsewhere", MEMORY_MB: "179" }, () =>
      expect.poll(() => existsSync(layerFile(cache, 0, 10))).toBe(true),
    );
    expect(readdirSync(cache)).toHaveLength(9);
  });

  it("leave nothing in a folder that has no data", async () => {
    await ask({});
    expect(readdirSync(folder)).toEqual([]);
  });

  it("say so if they cannot be saved, also after a single analysis", async () => {
    writeFileSync(join(folder, "file"), "");
    const engine = kalah(["analyse", "--seeds", "7", "--ms", "4000"], { DATA_DIR: "file" }, folder);
    expect(await engine.exited).toBe(0);
    expect(engine.stderr).toMatch(/could not be saved: ENOTDIR/);
  });

  it("do without a .env that cannot be read", async () => {
    writeFileSync(join(folder, ".env"), "postgres://host/db\n");
    expect((await ask({})).stderr).toMatch(/Line 1 of \.env.*ignored/);
  });
});
