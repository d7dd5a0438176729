import { BOARD_STYLES } from "../../db/schema.js";

export { BOARD_STYLES };
export type BoardStyle = (typeof BOARD_STYLES)[number];
export const DEFAULT_STYLE: BoardStyle = "grid";

export function styleNamed(name: string): BoardStyle | null {
  return BOARD_STYLES.find((style) => style === name) ?? null;
}
