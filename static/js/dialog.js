// An action's dialog. The server redraws it, odds and all, as its fields change.

import { morph, parse } from "./morph.js";
import { send } from "./outbox.js";
import { dismiss, showText } from "./toast.js";
import { reason, request } from "./wire.js";

const dialog = document.getElementById("dialog");
const TYPING_PAUSE = 200;
// Counts changes, so that an answer to an older state of the form is dropped.
let version = 0;
let pause;

const form = () => dialog.querySelector("form");
const target = () => form().getAttribute("action");

function fields(submitter) {
  return new URLSearchParams(new FormData(form(), submitter)).toString();
}

export function closeDialog() {
  dialog.close();
}

async function open(url) {
  const mine = ++version;
  const answer = await request("GET", url).catch(() => null);
  if (mine !== version) return;
  if (answer?.status !== 200)
    return showText(answer ? reason(answer) : "Offline: this needs the server.");
  dismiss();
  dialog.replaceChildren(...parse(answer.responseText));
  htmx.process(dialog);
  if (!dialog.open) dialog.showModal();
  const first = dialog.querySelector(".dialog__body :is(#dialog-call, .field)");
  const empty = first?.querySelector("input:not([type]), textarea");
  (empty && !empty.value ? empty : dialog.querySelector("#dialog-heading")).focus();
  dialog.dispatchEvent(new CustomEvent("morphed", { bubbles: true }));
}

async function redraw() {
  if (!dialog.open) return;
  const mine = ++version;
  // Paragraphs do not change a preview, and would not fit in an address.
  const query = new URLSearchParams(fields());
  for (const area of dialog.querySelectorAll("textarea")) {
    query.delete(area.name);
    area.dataset.keep = "";
  }
  const answer = await request("GET", `${target()}?${query}`).catch(() => null);
  if (mine === version && dialog.open && answer?.status === 200) {
    morph(form(), parse(answer.responseText)[0]);
  }
}

async function submit(event) {
  event.preventDefault();
  const sent = form();
  if (sent.ariaBusy) return;
  sent.ariaBusy = "true";
  version++;
  clearTimeout(pause);
  const refusal = await send(target(), fields(event.submitter));
  sent.ariaBusy = null;
  if (sent !== form() || !dialog.open) return refusal && showText(refusal);
  if (!refusal) {
    dialog.close();
    // A roll that leaves a choice leads straight on to it.
    const next = event.submitter?.dataset.then;
    return next && open(next);
  }
  Object.assign(dialog.querySelector("#dialog-error"), { textContent: refusal, hidden: false });
}

dialog.addEventListener("submit", submit);

dialog.addEventListener("input", ({ target }) => {
  dialog.querySelector("#dialog-error").hidden = true;
  if (target.matches("textarea")) return;
  version++;
  clearTimeout(pause);
  pause = setTimeout(
    redraw,
    target.matches("select, [type=radio], [type=checkbox]") ? 0 : TYPING_PAUSE,
  );
});

document.addEventListener("offered", ({ detail }) => open(detail));

document.addEventListener("updated", () => form()?.ariaBusy || redraw());

document.addEventListener("click", ({ target }) => {
  const asking = target.closest("[data-ask]");
  const step = target.closest("[data-step]");
  if (asking) open(asking.dataset.ask);
  else if (target.closest("[data-close]")) dialog.close();
  else if (step) {
    const input = step.parentElement.querySelector("input");
    input[step.dataset.step === "up" ? "stepUp" : "stepDown"]();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
