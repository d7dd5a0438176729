import { constants, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { fillTable } from "./fill.js";

fillTable(workerData.table, {
  folder: workerData.folder,
  onBuild() {
    // Build at low priority, but only on Linux: elsewhere the priority would apply to the whole process.
    if (process.platform === "linux") setPriority(constants.priority.PRIORITY_LOW);
  },
  onUnsaved: (reason) => parentPort?.postMessage(reason),
});
