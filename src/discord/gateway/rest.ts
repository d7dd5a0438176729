import { REST, type RESTOptions } from "discord.js";

export interface Credentials {
  readonly token: string;
  /** Null for the real Discord API. */
  readonly apiUrl: string | null;
}

export function restFor({ token, apiUrl }: Credentials, options: Partial<RESTOptions> = {}): REST {
  // Every interaction token gets its own rate-limit bucket, which would otherwise be kept for an hour.
  return new REST({ ...(apiUrl && { api: apiUrl }), handlerSweepInterval: 60_000, ...options }).setToken(
    token,
  );
}
