import { element } from "./dom.js";

/** Draws a bar of tabs. It reuses the existing buttons, so that none loses the focus. */
export function drawTabs(
  bar: HTMLElement,
  choices: readonly { id: string; name: string }[],
  chosen: string,
  pick: (id: string) => void,
): void {
  const buttons = [...bar.querySelectorAll("button")];
  for (const spare of buttons.slice(choices.length)) spare.remove();
  for (const [index, { id, name }] of choices.entries()) {
    const button = buttons[index] ?? bar.appendChild(element("button", { type: "button" }));
    if (button.textContent !== name) button.textContent = name;
    button.dataset.id = id;
    button.ariaPressed = String(id === chosen);
    button.onclick = () => pick(id);
  }
}
