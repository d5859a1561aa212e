// An action's dialog. Its `hx-` attributes open it and redraw it, odds and all, as its fields
// change. Only its write is sent from here, as that goes through the outbox.

import { begin, changes, choices, redrawn, warnOfOverwriting, written } from "./dialog-fields.js";
import { draftOf, forgetDraft, keepDraft, restoreDraft } from "./drafts.js";
import { changes as queued, ticks } from "./kept.js";
import { parse } from "./morph.js";
import { send, settled, trouble } from "./outbox.js";
import { dismiss, showText } from "./toast.js";
import { reason } from "./wire.js";

const dialog = document.getElementById("dialog");
const OFFLINE = "Offline: this needs the server.";
// What the dialog is about has been closed, removed, or taken from this viewer.
const GONE = [403, 404, 409];
let address;
// The key of the change that this dialog has sent.
let sentKey;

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
  for (const part of [preview, ...dialog.querySelectorAll("[data-forecast]")]) part.hidden = true;
  dialog.querySelector("#dialog-stale").hidden = false;
}

function opening(detail) {
  detail.shouldSwap = isDialog(detail.xhr);
  if (!detail.shouldSwap) return showText(isOurs(detail.xhr) ? reason(detail.xhr) : OFFLINE);
  address = detail.pathInfo.requestPath;
  sentKey = undefined;
  dialog.replaceChildren();
}

const remembered = () => form().querySelectorAll("[data-remembered]");

function recallTicks() {
  for (const box of remembered()) if (ticks.get(box.name)?.checked && !box.checked) box.click();
}

function opened() {
  dismiss();
  htmx.process(dialog);
  if (!dialog.open) dialog.showModal();
  begin(form());
  restoreDraft(address);
  recallTicks();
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

// The banner and the question about an earlier session are both behind the dialog.
function showWaiting() {
  if (!sentKey || !dialog.open) return;
  const change = queued.get(sentKey);
  if (change?.late) return dialog.close();
  const isWaiting = Boolean(change && trouble());
  dialog.querySelector("#dialog-waiting").hidden = !isWaiting;
  // What is typed now would not be sent.
  dialog.querySelector(".dialog__body").inert = isWaiting;
}

async function submit(event) {
  event.preventDefault();
  const sent = form();
  if (sent.ariaBusy) return;
  sent.ariaBusy = "true";
  htmx.trigger(sent, "htmx:abort");
  const body = changes(event.submitter).toString();
  sentKey = send(sent.getAttribute("action"), body, sent, { draft: draftOf(address) });
  forgetDraft(address);
  for (const { name, checked } of remembered()) ticks.put({ key: name, checked });
  showWaiting();
  const refusal = await settled(sentKey);
  sent.ariaBusy = null;
  if (sent !== form() || !dialog.open) return;
  if (refusal) return showError(refusal);
  dialog.close();
  // A roll that leaves a choice leads straight on to it.
  const next = event.submitter?.dataset.then;
  if (next) open(next);
}

dialog.addEventListener("submit", submit);
document.addEventListener("outbox", showWaiting);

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
