// Marks what the server has yet to confirm. A counter's figure shows the server's number plus the
// steps on their way, within the bounds that the counter states.

import { unconfirmed } from "./outbox.js";

const whichTap = ({ dataset }) => `${dataset.tap}?${dataset.values ?? ""}`;
const whichCounter = (counter) => whichTap(counter.querySelector("[data-by]"));
const read = (text) => Number(text.replace("−", "-").replace(/[^\d-]/g, ""));

/** The nearest figure of the counter's name, short of where another such counter begins. */
function figureOf(counter) {
  const name = CSS.escape(counter.dataset.counter);
  for (let around = counter.parentElement; around; around = around.parentElement) {
    if (around.querySelectorAll(`[data-counter="${name}"]`).length > 1) return;
    const figure = around.querySelector(`[data-figure="${name}"]`);
    if (figure) return figure;
  }
}

function stepped(value, by, { dataset: { low = -Infinity, high = Infinity } }) {
  return Math.min(Math.max(value + by, Math.min(low, value)), Math.max(high, value));
}

/** What to keep with a tap on a counter's button, so that its figure can show it. */
export function stepOf(button) {
  const counter = button.closest("[data-counter]");
  const figure = counter && figureOf(counter);
  if (!figure) return {};
  const by = Number(button.dataset.by);
  return { counter: whichCounter(counter), by, to: stepped(read(figure.textContent), by, counter) };
}

function showSteps(counter, steps) {
  const figure = steps.length && figureOf(counter);
  if (!figure) return;
  const confirmed = read(figure.textContent);
  // The first may be in the server's number already, if only its answer was lost.
  const due = steps.slice(steps[0].to === confirmed ? 1 : 0);
  const value = due.reduce((sum, { by }) => stepped(sum, by, counter), confirmed);
  figure.dataset.confirmed = figure.textContent;
  figure.textContent = value.toLocaleString("en").replace("-", "−");
}

function show() {
  for (const figure of document.querySelectorAll("[data-confirmed]")) {
    figure.textContent = figure.dataset.confirmed;
    delete figure.dataset.confirmed;
  }
  for (const button of document.querySelectorAll("[data-unsent]")) delete button.dataset.unsent;
  const pending = unconfirmed();
  if (!pending.length) return;
  for (const counter of document.querySelectorAll("[data-counter]")) {
    const which = whichCounter(counter);
    const steps = pending.filter((change) => change.counter === which);
    showSteps(counter, steps);
  }
  for (const button of document.querySelectorAll("[data-tap]")) {
    const count = pending.filter(({ url, body }) => `${url}?${body}` === whichTap(button)).length;
    if (count) button.dataset.unsent = count;
  }
}

document.addEventListener("outbox", show);
document.addEventListener("updated", show);
show();
