/** Finds an address's query. A password may hold a ? too, so a query must follow the @ or have a known parameter. */
const QUERY = /(?<=@.*)\?\w+=[^@]*$|\?(.*&)?(user|password|host|port|options|application_name|ssl\w*)=/;
const LOGIN = /^(\w+:\/\/[^:/?#[]*:)(.*)(@[^@]*)$/s;
/** Matches an address such as user:password@host:5432/name@work, whose last @ is part of the database's name. */
const AT_IN_NAME = /^[^/?#]*@(localhost|[^/?#@]*[.:][^/?#@]*)\/[^/?#]*@[^/:.]*$/;

function decode(text: string): string | null {
  try {
    return decodeURIComponent(text);
  } catch {
    return null;
  }
}

/**
 * Percent-encodes a password that was pasted in as it is. In a URL, a # or / ends the host, so that
 * `kalah:2024#seed@db` would mean port 2024 of the host "kalah". Any other address is returned unchanged.
 */
export function encodePassword(url: string): string {
  const queryAt = QUERY.exec(url)?.index ?? url.length;
  const query = url.slice(queryAt).replace(/(?<=[?&]password=[^&]*)#/g, "%23");
  const address = url.slice(0, queryAt);
  const [, before, password = "", after] = LOGIN.exec(address) ?? [];
  const decoded = decode(password);
  const isMisread = decoded === null || (/[#/?]/.test(password) && !AT_IN_NAME.test(password + after));
  return (isMisread ? before + encodeURIComponent(decoded ?? password) + after : address) + query;
}

/** The address without its password, wherever that is written. */
export function withoutPassword(url: string): string {
  return url.replace(/(?<=:\/\/[^:/]*:).*(?=@)|(?<=[?&]password=)[^&]*/gs, "");
}

/** Adds psql's PGSSLMODE and PGSSLROOTCERT to an address that lacks them. The certificate is added only with a mode. */
export function withTlsDefaults(url: string, mode?: string, rootCert?: string): string {
  const hasMode = /[?&]ssl(mode)?=/.test(url);
  const added = new URLSearchParams({
    ...(mode && !hasMode && { sslmode: mode }),
    ...(rootCert && (mode || hasMode) && !/[?&]sslrootcert=/.test(url) && { sslrootcert: rootCert }),
  });
  return added.size === 0 ? url : `${url}${url.includes("?") ? "&" : "?"}${added}`;
}
