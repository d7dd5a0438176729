import type { Modal } from "../types.js";
import { byId, element } from "./dom.js";
import { focusedPlace, focusPlace } from "./focus.js";

const PARAGRAPH = 2;

/** Discord's modal. As there, it stays open with its text until the bot has answered. */
export class FormDialog {
  private readonly dialog = byId<HTMLDialogElement>("form");
  private sending = false;

  constructor(send: (typed: Record<string, string>) => void) {
    byId("form-cancel").onclick = () => this.close();
    this.dialog.onsubmit = (event) => {
      event.preventDefault();
      if (this.sending) return;
      this.sending = true;
      byId("form-problem").textContent = "";
      const inputs = this.dialog.querySelectorAll<HTMLInputElement>("[name]");
      send(Object.fromEntries([...inputs].map(({ name, value }) => [name, value])));
    };
  }

  get isOpen(): boolean {
    return this.dialog.open;
  }

  open({ title, components }: Modal, language: string): void {
    this.sending = false;
    byId("form-problem").textContent = "";
    Object.assign(byId("form-title"), { textContent: title, lang: language });
    Object.assign(byId("form-inputs"), { lang: language }).replaceChildren(...components.map(drawField));
    if (this.isOpen) return;
    this.dialog.onclose = focusKeeper();
    this.dialog.showModal();
  }

  close(): void {
    this.dialog.close();
  }

  fail(problem: string): void {
    this.sending = false;
    byId("form-problem").textContent = problem;
  }
}

/** Keeps the focus across a dialog. The browser would return it to the opening button, which may have been redrawn. */
function focusKeeper(): () => void {
  const article = document.activeElement?.closest("article");
  const place = article ? focusedPlace(article) : null;
  return () => {
    const redrawn = document.querySelector<HTMLElement>(`article[data-id="${article?.dataset.id}"]`);
    if (redrawn && redrawn !== article) focusPlace(redrawn, place);
  };
}

function drawField({ label, description, component }: Modal["components"][number], index: number): Node {
  const { custom_id: name, style, required = true, value = "", placeholder = "" } = component;
  const { min_length: minLength = 0, max_length: maxLength = 4000 } = component;
  const id = `input-${index}`;
  const properties = { id, name, required, value, placeholder, minLength, maxLength };
  const input =
    style === PARAGRAPH
      ? element("textarea", { ...properties, rows: 3 })
      : element("input", { ...properties, autocomplete: "off" });
  if (description) input.setAttribute("aria-describedby", `${id}-hint`);
  return element(
    "div",
    { className: "field" },
    element("label", { htmlFor: id }, label, required && element("span", { ariaHidden: "true" }, " *")),
    description && element("div", { id: `${id}-hint`, className: "small" }, description),
    input,
  );
}
