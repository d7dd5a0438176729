import { ComponentType, SelectMenuDefaultValueType } from "discord.js";
import { GAMES_FOR_TITLE } from "../../../club/ratings/places.js";
import { bandsOf, type NamedRoles, SLOTS, type Slot } from "../../../club/roles/setup.js";
import type { Translate } from "../../../i18n/translate.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, MAX_CONTENT, type Message, menu } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { type RoleObstacle, roleMention, roleObstacleText } from "../../ui/role-obstacle.js";
import { lines, small } from "../../ui/text.js";

export interface RolesPage {
  readonly roles: NamedRoles;
  /** Those of them that no longer exist. */
  readonly deleted: readonly string[];
  /** "unchecked" if Discord could not be asked. */
  readonly warnings: readonly (RoleObstacle | "unchecked")[];
}

/** A rating band's name gives its range, which ends where the next band that has a role begins. */
function slotName(t: Translate, roles: NamedRoles, slot: Slot): string {
  if (typeof slot === "string") return t(`roles.slot.${slot}`);
  const next = bandsOf(roles).find(({ floor }) => floor > slot)?.floor;
  if (slot === 0) return next ? t("roles.slot.below", { next }) : t("roles.slot.any");
  return next ? t("roles.slot.between", { from: slot, to: next - 1 }) : t("roles.slot.from", { from: slot });
}

function warningLine(t: Translate, warning: RolesPage["warnings"][number]): string {
  return `⚠️ ${warning === "unchecked" ? t("roles.unchecked") : roleObstacleText(t, warning)}`;
}

export function rolesView({ t }: RenderOptions, { roles, deleted, warnings }: RolesPage): Message {
  const listed = [...roles].map(
    ([slot, id]) =>
      `- ${slotName(t, roles, slot)} · ${deleted.includes(id) ? t("roles.deleted") : roleMention(id)}`,
  );
  const page = lines(
    `### ${t("roles.title")}`,
    ...(listed.length > 0 ? listed : [t("roles.none")]),
    small(t("roles.help")),
  );
  const more = small(t("trouble.more"));
  const all = [...new Set(warnings.map((warning) => warningLine(t, warning)))];
  const fitting = all.filter(
    (_, index) => lines(page, ...all.slice(0, index + 1), more).length <= MAX_CONTENT,
  );
  const options = SLOTS.map((slot) => ({ label: slotName(t, roles, slot), value: String(slot) }));
  return {
    content: lines(page, ...fitting, fitting.length < all.length && more),
    rows: [
      menu(formatId("role-slot"), t("roles.pick-slot"), options),
      [button(formatId("settings"), t("button.roles-back"))],
    ],
  };
}

/** One slot, with the menu for its role. A warning here is why the last pick was not saved. */
export function roleSlotView(
  { t }: RenderOptions,
  { roles, deleted, warnings }: RolesPage,
  slot: Slot,
): Message {
  const [kind, floor] = typeof slot === "number" ? (["band", slot] as const) : [slot, 0];
  const roleId = roles.get(slot);
  const shown = roleId && !deleted.includes(roleId) ? [roleId] : [];
  return {
    content: lines(
      `### ${slotName(t, roles, slot)}`,
      t(`roles.about.${kind}`, { games: GAMES_FOR_TITLE }),
      kind !== "seek" && small(t("roles.taken-back")),
      ...warnings.map((warning) => warningLine(t, warning)),
      warnings.length > 0 && t("roles.unchanged"),
    ),
    rows: [
      [
        {
          type: ComponentType.RoleSelect,
          custom_id: formatId("role-set", kind, floor),
          placeholder: t("roles.pick-role"),
          default_values: shown.map((id) => ({ id, type: SelectMenuDefaultValueType.Role })),
        },
      ],
      [
        button(formatId("roles"), t("button.roles-back")),
        roleId !== undefined && button(formatId("role-set", kind, floor), t("button.role-clear")),
      ],
    ],
  };
}
