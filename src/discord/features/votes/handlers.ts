import type { PermittedHandlers } from "../permitted.js";

export const handlers = {} satisfies Partial<PermittedHandlers>;
