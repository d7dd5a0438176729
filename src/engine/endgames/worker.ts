import { constants, getPriority, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { fillTable } from "./fill.js";

/** The layers up to this size take only seconds and more than halve a proof's time, so they rank with the searches. */
const URGENT_SEEDS = 16;
const { PRIORITY_BELOW_NORMAL, PRIORITY_LOW } = constants.priority;

fillTable(workerData.table, {
  folder: workerData.folder,
  onBuild(seeds) {
    // Build at low priority, but only on Linux: elsewhere the priority would apply to the whole process.
    if (process.platform !== "linux") return;
    // A thread that began at a lower priority is not allowed to raise it.
    setPriority(Math.max(getPriority(), seeds <= URGENT_SEEDS ? PRIORITY_BELOW_NORMAL : PRIORITY_LOW));
  },
  onUnsaved: (reason) => parentPort?.postMessage(reason),
});
