/** An error response, as Discord would give it. */
export class ApiError extends Error {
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

export function assertValid(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new ApiError(400, INVALID_BODY, `Invalid Form Body: ${problem}`);
}

export function assertLength(text: string | null | undefined, min: number, max: number, name: string): void {
  const length = text?.length ?? 0;
  assertValid(length >= min && length <= max, `${name} must have ${min} to ${max} characters, not ${length}`);
}

export function orNotFound<T>(thing: T | undefined, code: number, name: string): T {
  if (thing === undefined) throw new ApiError(404, code, `Unknown ${name}`);
  return thing;
}
