/** Why the terms that somebody asked for cannot be had. Each is a refusal's code. */
export type TermsProblem =
  | "shuffled-rules"
  | "avalanche-preset"
  | "avalanche-with-ending"
  | "avalanche-with-opening"
  | "start-opening"
  | "start-seeds"
  | "start-over"
  | "start-too-large"
  | "head-start-position"
  | "head-start-too-large"
  | "head-start-missing"
  | "rated-avalanche"
  | "rated-position"
  | "rated-head-start";
