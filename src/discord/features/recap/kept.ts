import type { KeptView } from "../job.js";

export const keptRecap: KeptView = async () => null;
