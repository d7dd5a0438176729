import { readFileSync } from "node:fs";
import type { ConnectionOptions } from "node:tls";
import { DatabaseProblem } from "../database.js";
import { isPrivateHost } from "./private-host.js";

// pg reads sslmode in its own way: every mode verifies, and none falls back. So the TLS parameters are taken
// out of the address and read here, as psql reads them.

/** One way to connect. */
export interface Route {
  readonly connectionString: string;
  readonly ssl: ConnectionOptions | false;
}

const TLS_PARAMETER = /^(ssl|sslmode|sslrootcert|sslcert|sslkey|uselibpqcompat)(=|$)/;
/** The values of pg's own `ssl` parameter. */
const SSL_ALIASES: Readonly<Record<string, string>> = {
  true: "verify-full",
  1: "verify-full",
  false: "disable",
  0: "disable",
};

interface Request {
  readonly connectionString: string;
  readonly parameters: URLSearchParams;
  readonly host: string;
  readonly mode: string;
}

function readRequest(url: string): Request {
  const [, base = "", query = ""] = /^([^?#]*)\??([^#]*)/.exec(url) ?? [];
  const parameters = new URLSearchParams(query);
  const others = query.split("&").filter((pair) => pair && !TLS_PARAMETER.test(pair));
  const named = decodeURIComponent(new URL(base.replace("@/", "@%2F/")).hostname);
  const host = parameters.get("host") || named || process.env.PGHOST || "localhost";
  const ssl = parameters.get("ssl");
  const isVerified = parameters.has("sslrootcert") || parameters.has("sslcert");
  const isDirect = parameters.get("sslnegotiation") === "direct";
  // On loopback nobody can listen in, so TLS would only cost time.
  const fallback = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host) ? "allow" : "prefer";
  const mode =
    parameters.get("sslmode") ||
    (ssl && (SSL_ALIASES[ssl] ?? ssl)) ||
    (isVerified || isDirect ? "verify-full" : fallback);
  return {
    connectionString: others.length > 0 ? `${base}?${others.join("&")}` : base,
    parameters,
    host,
    mode,
  };
}

function readPem(parameters: URLSearchParams, name: string): string | undefined {
  const path = parameters.get(name);
  if (!path || path === "system") return undefined;
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    throw new DatabaseProblem(
      `The file that ${name} names in DATABASE_URL cannot be read (${(error as NodeJS.ErrnoException).code}): check its path and permissions.`,
    );
  }
}

function tlsChoices({ parameters, host, mode }: Request): Route["ssl"][] {
  if (mode === "disable" || host.startsWith("/")) return [false];
  const [ca, cert, key] = ["sslrootcert", "sslcert", "sslkey"].map((name) => readPem(parameters, name));
  const full: ConnectionOptions = { ca, cert, key, rejectUnauthorized: true };
  // Skip the host name's check only with the owner's own CA, since a public authority signs certificates for anybody.
  const signed = ca ? { ...full, checkServerIdentity: () => undefined } : full;
  const unverified = { ...full, rejectUnauthorized: false };
  const encrypted = parameters.has("sslrootcert") ? signed : unverified;
  const choices = new Map<string, Route["ssl"][]>([
    ["allow", [false, encrypted]],
    ["prefer", [encrypted, false]],
    ["require", [encrypted]],
    ["no-verify", [unverified]],
    ["verify-ca", [signed]],
    ["verify-full", [full]],
  ]).get(mode);
  if (choices) return choices;
  throw new DatabaseProblem(
    `The sslmode ${JSON.stringify(mode)} is not known: in DATABASE_URL, set it to disable, allow, prefer, require, verify-ca or verify-full.`,
  );
}

/** The ways to connect that the address allows, in the order to try them. */
export function routesTo(url: string): Route[] {
  const request = readRequest(url);
  return tlsChoices(request).map((ssl) => ({ connectionString: request.connectionString, ssl }));
}

/** Whether the owner has chosen a mode, or else the host is one to which clear text does not cross the internet. */
export async function mayUseClearText(url: string): Promise<boolean> {
  const { parameters, host } = readRequest(url);
  return Boolean(parameters.get("sslmode") || parameters.get("ssl")) || isPrivateHost(host);
}

/** A warning for the log if the address asks for a mode that sounds safe, but does not verify the certificate. */
export function tlsWarning(url: string): string | null {
  const { parameters, mode } = readRequest(url);
  const isAsked = parameters.get("sslmode") === mode;
  if (!isAsked || !["prefer", "require"].includes(mode) || parameters.has("sslrootcert")) return null;
  return `As in psql, sslmode=${mode} does not verify Postgres's certificate: to verify it, use sslmode=verify-full`;
}
