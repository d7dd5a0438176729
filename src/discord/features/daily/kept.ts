import type { KeptView } from "../job.js";

export const keptDaily: KeptView = async () => null;
