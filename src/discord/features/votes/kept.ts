import type { KeptView } from "../job.js";

export const keptVotes: KeptView = async () => null;
