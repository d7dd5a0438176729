import { TableBuilder } from "./build.js";
import { layerFile, readLayer, writeLayer } from "./files.js";
import { type EndgameTable, filledSeeds, layerOf } from "./table.js";

export interface FillOptions {
  /** Where the layers are cached. With null they are only built. */
  readonly folder: string | null;
  readonly onBuild?: (seeds: number) => void;
  /** Called at the first layer that cannot be saved. The table is still filled in memory. */
  readonly onUnsaved?: (reason: string) => void;
}

/** Loads or builds every layer. Other threads can use each one as soon as it is there. */
export function fillTable(table: EndgameTable, { folder, onBuild, onUnsaved }: FillOptions): void {
  const builder = new TableBuilder(table.variant, table.codes);
  let saving = true;
  for (let seeds = Math.max(2, filledSeeds(table) + 1); seeds <= table.capacity; seeds++) {
    const layer = layerOf(table, seeds);
    const file = folder === null ? null : layerFile(folder, table.variant, seeds);
    if (file === null || !readLayer(file, layer)) {
      onBuild?.(seeds);
      layer.fill(0);
      builder.buildLayer(seeds);
      try {
        if (file !== null && saving) writeLayer(file, layer);
      } catch (error) {
        saving = false;
        onUnsaved?.((error as Error).message);
      }
    }
    Atomics.store(table.filled, 0, seeds);
  }
}
