import type { Speed } from "../../src/club/games/clock.js";
import type { Message } from "../../src/sandbox/types.js";
import { controls, houses, type Player } from "./player.js";

/** Taps a speed in the lobby, and returns the seek's message, or the board if it was paired at once. */
export async function seek(player: Player, speed: Speed = "blitz"): Promise<Message> {
  return player.send(await player.type("/kalah lobby"), `seek:${speed}`);
}

/** The same, and then widens the seek, even as the first player of all, who is not offered that. */
export async function seekAnywhere(player: Player, speed: Speed = "blitz"): Promise<Message> {
  const message = await seek(player, speed);
  return player.send(message, (controls(message)[0]?.custom_id ?? "").replace(/^cancel:/, "widen:"));
}

/** The letter of a house that earns no extra move, whatever the deal. */
export function quietHouse(board: Message): string {
  const toStore = (letter: string): number => 6 - "abcdef".indexOf(letter.toLowerCase());
  const choices = houses(board).map(({ label = "" }) => label.split(" · ") as [string, string]);
  const [letter = ""] =
    choices.find(([each, seeds]) => Number.parseInt(seeds, 10) % 13 !== toStore(each)) ?? [];
  return letter;
}
