// A finished vote game is stored like any game against the computer, under a nameless player who stands for the server.

const PREFIX = "server-";

export function serverPlayerId(serverId: string): string {
  return PREFIX + serverId;
}

export function isServerPlayer(playerId: string | null): boolean {
  return playerId?.startsWith(PREFIX) ?? false;
}
