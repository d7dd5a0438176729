import { TROUBLE_KINDS } from "../../../../src/db/schema.js";
import { settingsPanel } from "../../../../src/discord/features/settings/views.js";
import { many, rules, SNOWFLAKE } from "./samples.js";

export async function* longest(views, render) {
  const channelIds = many(25, (index) => String(BigInt(SNOWFLAKE) - BigInt(index)));
  const settings = {
    language: null,
    rules,
    channelIds,
    boardStyle: "picture",
    threads: true,
    clock: { clockMs: 600_000, incrementMs: null },
    anywhere: true,
  };
  yield views.settingsView(render, settings);
  for (const games of [0, 999_999]) {
    const weeks = many(12, (index) => ({ startsAt: index * 6048e5, games, practice: games, players: games }));
    yield await views.activityView(render, weeks);
  }
  const missing = ["ViewChannel", "Connect", "SendMessagesInThreads", "CreatePublicThreads", "AttachFiles"];
  const lacking = (channelId, count = 5) => ({
    kind: "permissions",
    channelId,
    missing: missing.slice(-count),
  });
  const obstacles = [
    lacking(SNOWFLAKE),
    ...["no-bot", "gone", "locked", "timed-out"].map((kind) => ({ kind, applicationId: SNOWFLAKE })),
  ];
  for (const cause of [...obstacles, "refused", "unchecked", null]) {
    const findings = TROUBLE_KINDS.map((kind) => ({
      trouble: { kind, channelId: SNOWFLAKE, at: 2e12, code: 200_000 },
      cause,
    }));
    yield* findings.map((_, first) => views.troubleNoticeView(render, findings.slice(first)));
    for (const kinds of [1, 5]) {
      const warnings = channelIds.map((id, index) => ({
        about: "channels",
        obstacle: lacking(id, 1 + (index % kinds)),
      }));
      yield settingsPanel(render, settings, warnings, findings).message;
    }
    yield settingsPanel(render, settings, [{ about: "server", obstacle: obstacles[1] }], findings).message;
  }
}
