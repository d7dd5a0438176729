import { DAMAGE_CODES, DatabaseProblem, driverError } from "../database.js";
import { READ_ONLY } from "../suitability.js";

const BAD_CERTIFICATE = /CERT|^UNABLE_TO_(VERIFY|GET_ISSUER)|^INVALID_CA$/;
/** A password may hold anything, so only a refused login shows that this was meant as a variable. */
const VARIABLE_AS_PASSWORD = /\$\{|%24%7B|(:|password=)\$[A-Z_][A-Z\d_]*(@|&|$)/;

const CAUSES: Readonly<Record<string, string>> = {
  "25006": READ_ONLY,
  "55P03": "A query waited too long for a lock: end the transaction that holds it (see pg_stat_activity)",
  "57014": "A query ran too long and was cancelled: check the load on Postgres",
  "25P03": "Postgres ended a transaction that had stalled: check the network and the load on this host",
};

/** Whether Postgres, or a pooler, has no room for another connection. */
export function isFull(error: unknown): boolean {
  const { code, message } = driverError(error);
  return code === "53300" || /no more connections|max client/i.test(message);
}

export function damagedServer(finding: string): DatabaseProblem {
  return new DatabaseProblem(
    `The database is damaged (${finding}): restore a backup from before the damage into a new database, and point DATABASE_URL at that.`,
  );
}

/** Names the cause if damage or one of the server's limits has ended a query. Other errors stay as they are. */
export function queryProblem(error: Error & { code?: string }): Error {
  const { code = "", message } = error;
  if (DAMAGE_CODES.includes(code)) return Object.assign(damagedServer(message), { code });
  const cause = CAUSES[code];
  return cause ? Object.assign(new DatabaseProblem(`${cause}. Postgres says: ${message}.`), { code }) : error;
}

export function connectionProblem(error: unknown, url: string = ""): DatabaseProblem {
  const cause = driverError(error);
  if (cause instanceof DatabaseProblem) return cause;
  return Object.assign(new DatabaseProblem(explain(cause, url)), { code: cause.code });
}

function explain(error: Error & { code?: string }, url: string): string {
  const { code = "", message } = error;
  if (code === "3D000")
    return `Postgres says that ${message}: create it, or correct its name in DATABASE_URL.`;
  if (isFull(error))
    return `Postgres has no connection to spare (${message}): stop another of its clients, or raise its limit.`;
  if (BAD_CERTIFICATE.test(code))
    return `Postgres's certificate cannot be verified (${message}): check the host in DATABASE_URL, and add sslrootcert=<file> with your provider's CA certificate.`;
  if (message.includes("does not support SSL"))
    return "DATABASE_URL asks for TLS, which this Postgres does not offer: turn it on there, or set sslmode=disable.";
  if (/no encryption|SSL off|(SSL|TLS).* required/.test(message))
    return `Postgres refused the login (${message}): allow this host and user there, and check sslmode in DATABASE_URL.`;
  if (code.startsWith("28") || /password|authentication failed/.test(message)) {
    const hint = VARIABLE_AS_PASSWORD.test(url)
      ? " Its password looks like a variable, and Kalah fills in none."
      : "";
    return `Postgres refused the login (${message}): correct the user and password in DATABASE_URL.${hint}`;
  }
  return `The database cannot be reached (${message}): start Postgres, or correct DATABASE_URL.`;
}
