/** A value, or the reason why there is none. Exceptions are only for unexpected failures. */
export type Result<T, E> = Success<T> | Failure<E>;
export type Success<T> = { readonly ok: true; readonly value: T };
export type Failure<E> = { readonly ok: false; readonly error: E };

export function succeed<T>(value: T): Success<T> {
  return { ok: true, value };
}

export function fail<const E>(error: E): Failure<E> {
  return { ok: false, error };
}
