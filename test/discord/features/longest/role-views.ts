import { SLOTS } from "../../../../src/club/roles/setup.js";
import { SNOWFLAKE } from "./samples.js";

const KINDS = [
  "gone",
  "managed",
  "powers",
  "channel-powers",
  "above-bot",
  "not-yours",
  "above-you",
  "in-use",
  "silent",
  "unpermitted",
  "refused",
];

export async function* longest(views, render) {
  const roles = new Map(SLOTS.map((slot, index) => [slot, String(BigInt(SNOWFLAKE) - BigInt(index))]));
  const ids = { roleId: SNOWFLAKE, channelId: SNOWFLAKE, serverId: SNOWFLAKE, applicationId: SNOWFLAKE };
  const obstacles = [
    ...KINDS.map((kind) => ({ kind: `role-${kind}`, code: 200_000, ...ids })),
    { kind: "role-refused", code: 60003 },
    { kind: "no-bot", applicationId: SNOWFLAKE },
  ];
  yield views.rolesView(render, { roles: new Map(), deleted: [], warnings: ["unchecked"] });
  for (const deleted of [[], [...roles.values()]])
    yield views.rolesView(render, { roles, deleted, warnings: obstacles });
  for (const cause of obstacles) {
    for (const slot of ["champion", "seek", 0, 1500])
      yield views.roleSlotView(render, { roles, deleted: [], warnings: [cause] }, slot);
    yield views.troubleNoticeView(render, [{ trouble: { kind: "roles", channelId: "" }, cause }]);
  }
}
