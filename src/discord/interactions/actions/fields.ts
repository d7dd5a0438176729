/** The kinds of field that a component's id can have. */
export const FIELDS = {
  id: /^[0-9a-f]{12}$/,
  user: /^\d{1,20}$/,
  number: /^\d{1,6}$/,
  move: /^[A-Fa-f*]$/,
  /** A whole study board: see club/study/code.ts. */
  study: /^[\w-]{1,84}$/,
  word: /^[a-z-]{1,20}$/,
};

/** The fields of each action, in order. */
export type Actions = Record<string, readonly (keyof typeof FIELDS)[]>;
