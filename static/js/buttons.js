// Buttons that act at once, and the small conveniences that need a script.

import { stepOf } from "./counters.js";
import { closeDialog } from "./dialog.js";
import { isCutOff, send } from "./outbox.js";
import { showText } from "./toast.js";

// A second tap this soon after the first is a bounce of the finger.
const DOUBLE_TAP = 600;
let last = {};

async function tap(button, { timeStamp }) {
  const { tap: url, values = "" } = button.dataset;
  const which = `${url}?${values}`;
  const isSoon = which === last.which && timeStamp - last.timeStamp < DOUBLE_TAP;
  // With no answer to tell one tap from three, each counts, and the button shows how many.
  if (isSoon && !("repeat" in button.dataset) && !(await isCutOff())) return;
  last = { which, timeStamp };
  send(url, values, button, stepOf(button));
  if (button.closest("dialog")) closeDialog();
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
