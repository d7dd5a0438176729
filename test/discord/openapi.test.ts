import { describe, expect, it } from "vitest";
import { useBot } from "../support/harness.js";
import { openApiProblem } from "../support/openapi.js";
import { hasReference } from "../support/reference.js";

// With the reference data, every test that uses the bot makes this check too.
describe.skipIf(!hasReference)("Discord's OpenAPI file", () => {
  const bot = useBot();

  it("allows every request of a start and a game", async () => {
    await bot.win(bot.server());
    expect(bot.requests.map(({ method }) => method)).toEqual(
      expect.arrayContaining(["GET", "PUT", "POST", "PATCH"]),
    );
    expect(bot.requests.map(openApiProblem).filter(Boolean)).toEqual([]);
  });

  it("refuses an unknown route and a wrong body", () => {
    expect(openApiProblem({ method: "GET", path: "/nowhere" })).toContain("is not in");
    expect(openApiProblem({ method: "POST", path: "/channels/1/messages", body: { content: 5 } })).toContain(
      "content",
    );
  });
});
