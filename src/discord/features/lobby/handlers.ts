export const commands = {};
export const handlers = {};
