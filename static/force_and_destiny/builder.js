// The builder's moves, sent one at a time so that each starts from the last one's answer. The
// address holds the draft, and a copy is kept for when the builder is next opened.

import { shelf } from "../js/kept.js";
import { swap } from "../js/morph.js";
import { send, settled } from "../js/outbox.js";
import { showText } from "../js/toast.js";
import { reason, request } from "../js/wire.js";

const PAUSE = 120;
const STARTING_AGAIN = "?step=species";
const drafts = shelf("build");
const key = location.pathname;
const live = () => document.getElementById("live");
let queue = Promise.resolve();
let typing;
let isBuilding = false;

function showStep() {
  const current = live().querySelector("[aria-current=step]");
  const steps = current.parentElement;
  steps.scrollLeft = current.offsetLeft - (steps.clientWidth - current.offsetWidth) / 2;
}

async function make(move, { isReturning = false } = {}) {
  const before = { ...live().dataset };
  const query = new URLSearchParams(before.address);
  for (const { name, value } of live().querySelectorAll("input[name]")) query.set(name, value);
  query.set("move", move);
  const answer = await request("GET", `${key}?${query}`).catch(() => null);
  if (answer?.status !== 200) {
    showText(answer ? reason(answer) : "Offline: this needs the server. Your draft is kept.");
    return false;
  }
  swap("live", answer.responseText);
  const { address, atStep, view } = live().dataset;
  const how = atStep === before.atStep || isReturning ? "replaceState" : "pushState";
  history[how]({ atStep }, "", `?${address}`);
  drafts.put({ key, address });
  if (view === before.view || move === "search") return true;
  scrollTo(0, 0);
  showStep();
  document.getElementById("step-name").focus();
  return true;
}

function inTurn(job) {
  clearTimeout(typing);
  queue = queue.then(job, job);
  return queue;
}

async function build() {
  if (!document.getElementById("name").reportValidity() || !(await make(""))) return;
  const button = document.getElementById("build");
  const refusal = await settled(send(button.dataset.build, button.dataset.values, button));
  if (!refusal) drafts.remove(key);
  return !refusal;
}

document.addEventListener("click", async ({ target }) => {
  const { move } = target.closest("[data-move]")?.dataset ?? {};
  if (move) inTurn(() => make(move));
  if (!target.closest("[data-build]") || isBuilding) return;
  isBuilding = true;
  isBuilding = await inTurn(build);
});

document.addEventListener("input", ({ target }) => {
  if (!live().contains(target)) return;
  clearTimeout(typing);
  typing = setTimeout(inTurn, PAUSE, () => make(target.name === "q" ? "search" : ""));
});

// The browser's Back goes to the earlier step, with today's choices and not that address's.
addEventListener("popstate", ({ state }) => {
  if (state) inTurn(() => make(`go ${state.atStep}`, { isReturning: true }));
});

// A finished build is not offered again.
addEventListener("pageshow", ({ persisted }) => persisted && isBuilding && location.replace(key));

const kept = drafts.get(key)?.address;
if (!location.search && kept) location.replace(`?${kept}`);
else if (location.search === STARTING_AGAIN) drafts.remove(key);
history.replaceState({ atStep: live().dataset.atStep }, "");
showStep();
