/** An error answer, as Discord would give it. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    readonly code: number,
    message: string,
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

export const INVALID_BODY = 50035;

export function insist(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new Refused(400, INVALID_BODY, `Invalid Form Body: ${problem}`);
}

export function found<T>(thing: T | undefined, code: number, name: string): T {
  if (thing === undefined) throw new Refused(404, code, `Unknown ${name}`);
  return thing;
}
