// A worker thread that writes a new embedded database into the folder that it is given.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { workerData } from "node:worker_threads";
import { PGlite, type PGliteOptions } from "@electric-sql/pglite";

// PGlite runs initdb in a second instance, and between its steps resets that instance from a copy of all
// 128 MB of its memory. Copying only the tenth that is in use saves over 200 MB.
const create = PGlite.create.bind(PGlite);
PGlite.create = (async (options: PGliteOptions) => {
  const instance = await create(options);
  const heap: Uint8Array = instance.Module.HEAPU8;
  const used = heap.subarray(0, heap.findLastIndex((byte) => byte !== 0) + 1);
  heap.slice = () => used.slice();
  return instance;
}) as typeof PGlite.create;

// The database is made in memory, because PGlite would fill a folder through several copies of a 40 MB archive.
const pglite = await create({ initDbStartParams: ["-c", "shared_buffers=4MB"] });
const { FS } = pglite.Module;
await pglite.close();

function copyOut(from: string, to: string): void {
  mkdirSync(to);
  for (const name of FS.readdir(from)) {
    if (name === "." || name === "..") continue;
    const path = `${from}/${name}`;
    if (FS.isDir(FS.stat(path).mode)) copyOut(path, join(to, name));
    else writeFileSync(join(to, name), FS.readFile(path));
  }
}

copyOut(PGlite.paths.PGDATA, workerData);
