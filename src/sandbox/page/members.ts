import type { ToPage, User } from "../types.js";
import { byId, element } from "./dom.js";

type Shown = Pick<Extract<ToPage, { show: "world" }>, "users" | "roles" | "memberRoles" | "userCommands">;
type Run = (name: string, targetId: string) => void;

const LONG_PRESS_MS = 500;

/** The members with their roles, each with the commands of Discord's menu on a user. */
export class MemberList {
  private readonly dialog = byId<HTMLDialogElement>("members");
  private shown: Shown = { users: [], roles: [], memberRoles: {}, userCommands: [] };
  /** The one member to show, or null to list everybody. */
  private onlyId: string | null = null;
  private drawn = "";

  constructor(private readonly run: Run) {
    byId("show-members").onclick = () => this.open(null);
    byId("close-members").onclick = () => this.dialog.close();
    document.addEventListener("contextmenu", (event) => {
      const id = userAt(event);
      if (!id) return;
      event.preventDefault();
      this.open(id);
    });
    // Safari on a phone sends no contextmenu event.
    let timer = 0;
    document.addEventListener("pointerdown", (event) => {
      const id = event.pointerType === "touch" && userAt(event);
      clearTimeout(timer);
      if (id) timer = window.setTimeout(() => this.open(id), LONG_PRESS_MS);
    });
    for (const type of ["pointerup", "pointercancel"])
      document.addEventListener(type, () => clearTimeout(timer));
  }

  update({ users, roles, memberRoles, userCommands }: Shown): void {
    this.shown = { users, roles, memberRoles, userCommands };
    if (this.dialog.open) this.draw();
  }

  private open(onlyId: string | null): void {
    this.onlyId = onlyId;
    this.draw();
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** Draws the list only if it has changed, so that its elements keep the focus. */
  private draw(): void {
    const version = JSON.stringify([this.shown, this.onlyId]);
    if (version === this.drawn) return;
    this.drawn = version;
    const members = this.shown.users.filter(({ id, bot }) => (this.onlyId ? id === this.onlyId : !bot));
    byId("member-list").replaceChildren(...members.map((user) => this.drawMember(user)));
  }

  private drawMember({ id, name }: User): HTMLElement {
    const { roles, memberRoles, userCommands } = this.shown;
    const held = roles.filter((role) => memberRoles[id]?.includes(role.id));
    const pick = (command: string): void => {
      this.dialog.close();
      this.run(command, id);
    };
    return element(
      "div",
      { className: "member", role: "group", ariaLabel: name },
      element("strong", {}, name),
      element("div", {}, ...held.map((role) => element("span", { className: "role" }, role.name))),
      ...userCommands.map((command) =>
        element("button", { type: "button", onclick: () => pick(command.name) }, command.label),
      ),
    );
  }
}

/** The person named by a tab at the bottom, or by a mention. */
function userAt({ target }: Event): string | undefined {
  return target instanceof Element
    ? target.closest<HTMLElement>("#people [data-id], .mention[data-id]")?.dataset.id
    : undefined;
}
