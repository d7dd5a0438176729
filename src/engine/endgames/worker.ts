import { constants, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { fillTable } from "./fill.js";

fillTable(workerData.table, {
  folder: workerData.folder,
  onBuild() {
    // Only Linux gives a thread a priority of its own. Elsewhere this would slow the whole process.
    if (process.platform === "linux") setPriority(constants.priority.PRIORITY_LOW);
  },
  onUnsaved: (reason) => parentPort?.postMessage(reason),
});
