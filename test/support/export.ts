import { json } from "node:stream/consumers";
import { exportJson } from "../../src/club/privacy/export.js";

/** A person's export as plain data, without a click. */
export const exportPerson = (club, id) => json(exportJson(club, id));
