/** How long each kind of wait on Postgres may last. docs/hosting.md lists them for owners. */
export interface Limits {
  /** For opening a connection, or waiting for a free one. */
  readonly connectMs: number;
  readonly lockMs: number;
  readonly statementMs: number;
  /** How long after a statement's own limit a connection that has not answered counts as dead. */
  readonly graceMs: number;
  /** Postgres ends a session whose client says nothing for this long, which frees its locks and its slot. */
  readonly abandonedMs: number;
  /** The pool closes a connection that is unused for this long. It must be shorter than `abandonedMs`. */
  readonly idleMs: number;
  /** The lock limit in a migration, a backup or a restore. It is long enough for an abandoned transaction to be ended. */
  readonly longLockMs: number;
  readonly longStatementMs: number;
}

export const LIMITS: Limits = {
  connectMs: 10_000,
  lockMs: 5000,
  statementMs: 10_000,
  graceMs: 2000,
  abandonedMs: 15_000,
  idleMs: 10_000,
  longLockMs: 30_000,
  longStatementMs: 3_600_000,
};
