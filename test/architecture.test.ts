import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, it } from "vitest";

const SRC = new URL("../src/", import.meta.url);

/** What each folder of src/ may import, as docs/architecture.md explains. */
const MAY_IMPORT = {
  kalah: [],
  rating: [],
  pairing: [],
  i18n: [],
  sandbox: [],
  engine: ["kalah"],
  db: ["kalah", "pairing"],
  club: ["kalah", "rating", "pairing", "engine", "db"],
  discord: ["kalah", "pairing", "i18n", "club"],
  cli: ["kalah", "engine", "db", "club", "discord", "sandbox"],
};
const PACKAGE_BELONGS_TO = { "discord.js": ["discord", "cli"], "drizzle-orm": ["db", "club"], pg: ["db"] };

const imports = readdirSync(SRC, { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts") && file.includes("/"))
  .flatMap((file) =>
    [...readFileSync(new URL(file, SRC), "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, name]) => {
      const local = name.startsWith(".");
      return {
        file,
        from: file.split("/")[0],
        local,
        to: (local ? posix.join(posix.dirname(file), name) : name).split("/")[0],
      };
    }),
  );

it("imports only downward", () => {
  expect(new Set(imports.map(({ from }) => from))).toEqual(new Set(Object.keys(MAY_IMPORT)));
  expect(
    imports.filter(({ from, to, local }) => local && to !== from && !MAY_IMPORT[from].includes(to)),
  ).toEqual([]);
});

it("keeps Discord and the database to their own folders, and the rules free of everything", () => {
  const strays = imports.filter(
    ({ from, to, local }) => !local && (from === "kalah" || PACKAGE_BELONGS_TO[to]?.includes(from) === false),
  );
  expect(strays).toEqual([]);
});
