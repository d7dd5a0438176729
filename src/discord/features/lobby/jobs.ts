import type { FeatureJob } from "../job.js";

export const jobs: FeatureJob[] = [];
