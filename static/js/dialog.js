// An action's dialog. Its `hx-` attributes open it and redraw it, odds and all, as its fields
// change. Only its write is sent from here, as that goes through the outbox.

import { begin, changes, choices, redrawn, warnOfOverwriting, written } from "./dialog-fields.js";
import { forgetDraft, keepDraft, restoreDraft } from "./drafts.js";
import { parse } from "./morph.js";
import { send } from "./outbox.js";
import { dismiss, showText } from "./toast.js";
import { reason } from "./wire.js";

const dialog = document.getElementById("dialog");
const OFFLINE = "Offline: this needs the server.";
// What the dialog is about has been closed, removed, or taken from this viewer.
const GONE = [403, 404, 409];
let address;

const form = () => dialog.querySelector("form");
const open = (url) => htmx.ajax("GET", url, { source: dialog, target: dialog });
// A tunnel or a captive portal may answer in the server's place.
const isOurs = (answer) => Boolean(answer.getResponseHeader("X-Forcesheet"));
const isDialog = (answer) => isOurs(answer) && answer.status === 200;
const isGone = (answer) => isOurs(answer) && GONE.includes(answer.status);

export function closeDialog() {
  dialog.close();
}

function showError(text) {
  Object.assign(dialog.querySelector("#dialog-error"), { textContent: text, hidden: !text });
}

// The next redraw takes this back.
function markStale() {
  const preview = dialog.querySelector("#dialog-preview");
  if (!preview.children.length) return;
  preview.hidden = true;
  dialog.querySelector("#dialog-stale").hidden = false;
}

function opening(detail) {
  detail.shouldSwap = isDialog(detail.xhr);
  if (!detail.shouldSwap) return showText(isOurs(detail.xhr) ? reason(detail.xhr) : OFFLINE);
  address = detail.pathInfo.requestPath;
  dialog.replaceChildren();
}

function opened() {
  dismiss();
  htmx.process(dialog);
  if (!dialog.open) dialog.showModal();
  begin(form());
  restoreDraft(address);
  const first = dialog.querySelector(".dialog__body :is(#dialog-call, .field)");
  const empty = first?.querySelector("input:not([type]), textarea");
  (empty && !empty.value ? empty : dialog.querySelector("#dialog-heading")).focus();
  dialog.dispatchEvent(new CustomEvent("morphed", { bubbles: true }));
}

function redrawing(detail) {
  const { xhr, requestConfig } = detail;
  detail.shouldSwap = dialog.open && isDialog(xhr);
  if (!dialog.open) return;
  if (detail.shouldSwap) return warnOfOverwriting(parse(xhr.responseText)[0]);
  if (!isGone(xhr)) return markStale();
  // It does not close under someone's hands, or on words that they would lose.
  const isInUse = dialog.contains(requestConfig.triggeringEvent.target) || written().length;
  if (isInUse) return showError(reason(xhr));
  dialog.close();
  showText(reason(xhr));
}

async function submit(event) {
  event.preventDefault();
  const sent = form();
  if (sent.ariaBusy) return;
  sent.ariaBusy = "true";
  htmx.trigger(sent, "htmx:abort");
  const draft = [address, written()];
  const sending = send(sent.getAttribute("action"), changes(event.submitter).toString(), sent);
  forgetDraft(address);
  const refusal = await sending;
  if (refusal) keepDraft(...draft);
  sent.ariaBusy = null;
  if (sent !== form() || !dialog.open) return;
  if (refusal) return showError(refusal);
  dialog.close();
  // A roll that leaves a choice leads straight on to it.
  const next = event.submitter?.dataset.then;
  if (next) open(next);
}

dialog.addEventListener("submit", submit);

dialog.addEventListener("htmx:configRequest", (event) => {
  if (event.target !== form()) return;
  if (!dialog.open || form().ariaBusy) event.preventDefault();
  else event.detail.parameters = choices();
});

dialog.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target === dialog) opening(detail);
  else if (detail.target === form()) redrawing(detail);
});

dialog.addEventListener("htmx:afterSwap", ({ target }) => target === dialog && opened());

dialog.addEventListener("morphed", ({ target }) => target === form() && redrawn());

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.target === dialog) showText(OFFLINE);
    else if (detail.target === form()) markStale();
  });
}

// An answer to an older state of the form is of no use.
dialog.addEventListener("input", () => {
  showError("");
  htmx.trigger(form(), "htmx:abort");
  keepDraft(address);
});

dialog.addEventListener("click", ({ target }) => {
  if (target.closest("[data-close]")) dialog.close();
  if (!target.closest("[data-discard-draft]")) return;
  forgetDraft(address);
  open(address);
});

document.addEventListener("offered", ({ detail }) => open(detail));
