// Buttons that act at once, and the small conveniences that need a script.

import { closeDialog } from "./dialog.js";
import { refetch, send } from "./outbox.js";
import { showText } from "./toast.js";

// A second tap this soon after the first is a bounce of the finger.
const DOUBLE_TAP = 600;
const held = new Set();
let awaitedTab = "";

async function tap(button) {
  const { tap: url, values = "" } = button.dataset;
  const which = `${url}?${values}`;
  if (held.has(which)) return;
  if (!("repeat" in button.dataset)) held.add(which);
  const settled = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
  const panel = button.closest("#tracker") ? "tracker" : "";
  if (button.closest("dialog")) closeDialog();
  button.classList.add("unsent");
  const refusal = await send(url, values, panel);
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

function follow(link, event) {
  if (event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(null, "", link.href);
  awaitedTab = link.dataset.refetch;
  refetch();
}

// On a phone the tracker fills the screen, so a chosen tab would open out of sight.
function showTab() {
  const tab = awaitedTab && document.getElementById(awaitedTab);
  if (!tab) return;
  awaitedTab = "";
  if (tab.getBoundingClientRect().top > innerHeight / 2) tab.parentElement.scrollIntoView();
}

const HANDLERS = {
  "[data-tap]": tap,
  "[data-copy]": copy,
  "[data-print]": () => print(),
  "a[data-refetch]": follow,
};

document.addEventListener("click", (event) => {
  for (const [selector, handle] of Object.entries(HANDLERS)) {
    const element = event.target.closest(selector);
    if (element) handle(element, event);
  }
});

document.addEventListener("morphed", showTab);

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit]")) target.form.requestSubmit();
});
