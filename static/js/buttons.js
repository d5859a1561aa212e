// Buttons that act at once, and the small conveniences that need a script.

import { closeDialog } from "./dialog.js";
import { send } from "./outbox.js";
import { showText } from "./toast.js";

// A second tap this soon after the first is a bounce of the finger.
const DOUBLE_TAP = 600;
const held = new Set();

async function tap(button) {
  const { tap: url, values = "" } = button.dataset;
  const which = `${url}?${values}`;
  if (held.has(which)) return;
  if (!("repeat" in button.dataset)) held.add(which);
  const settled = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
  if (button.closest("dialog")) closeDialog();
  button.classList.add("unsent");
  const refusal = await send(url, values);
  button.classList.remove("unsent");
  if (refusal) showText(refusal);
  await settled;
  held.delete(which);
}

// The clipboard API does not exist on plain HTTP, which is what a home network has.
function copy(button) {
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) showText("Copied.", "success");
}

const HANDLERS = {
  "[data-tap]": tap,
  "[data-copy]": copy,
  "[data-print]": () => print(),
};

document.addEventListener("click", (event) => {
  for (const [selector, handle] of Object.entries(HANDLERS)) {
    const element = event.target.closest(selector);
    if (element) handle(element, event);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit]")) target.form.requestSubmit();
});
