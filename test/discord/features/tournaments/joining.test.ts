import { expect, it } from "vitest";
import { useBot } from "../../../support/harness.js";

const bot = useBot();

it.each([
  ["none", "clock:3+2", true],
  ["none", "clock:1d", false],
  ["dm", "clock:3+2", false],
])("an entrant with alerts %s at %s is warned of forfeits: %s", async (alerts, clock, isWarned) => {
  const { one, two } = bot.server();
  await two.send(await two.type("/kalah preferences"), "pref-alerts", [alerts]);
  const message = await one.type(`/kalah tournament ${clock}`);
  const reply = await two.click(message, "Join");
  expect([reply.content.includes("alerts are off"), reply.id !== message.id]).toEqual([isWarned, isWarned]);
  await bot.pass(5000);
  expect(message.content).toContain("1 player has joined");
});
