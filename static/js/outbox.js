// Sends changes in order until the server answers. Each change keeps its key through retries,
// tabs and restarts, and the server applies a key once.
//
// On `document`: "outbox" whenever what is waiting, refused or failing has changed.

import { changes, refusals, shelf } from "./kept.js";
import { hold, shown } from "./live.js";
import { parse } from "./morph.js";
import { showNotice } from "./toast.js";
import { reason, request } from "./wire.js";

const page = document.body.dataset;
const RETRY_AFTER = 2000;
// The request stalled, came too soon, or found the database away: nothing was decided.
const UNDECIDED = [401, 408, 429, 503];
const FROM_AN_EARLIER_SESSION = 412;

// crypto.randomUUID does not exist on plain HTTP.
const newKey = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
const thisTab = newKey();
const turns = shelf("turn");
const listeners = new Map();
const unshown = new Set();
let running = null;
let failing = "";
let failedAt = Date.now();
let retry;

const waiting = () => changes.all().filter((change) => !change.late);
const announce = () => document.dispatchEvent(new CustomEvent("outbox"));

/** The changes that the page does not show yet, oldest first. */
export const unconfirmed = () => [...unshown, ...waiting()];

export const trouble = () =>
  failing || ("offline" in document.documentElement.dataset ? "Offline." : "");

/** Whether the server is out of reach, as soon as that is known. */
export async function isCutOff() {
  if (!trouble()) await running;
  return Boolean(trouble());
}

/**
 * Queues a change. Resolves with null once it is applied, or with the reason for its refusal.
 * `source` is the button, box or form that it came from, and `more` is kept with it.
 */
export function send(url, body, source = sourceOf(url, body), more = {}) {
  const key = newKey();
  const at = Math.max(Date.now(), (changes.all().at(-1)?.at ?? 0) + 1);
  changes.put({ url, body, key, at, name: nameOf(source), campaign: page.campaign, ...more });
  return new Promise((resolve) => {
    listeners.set(key, { resolve, source });
    run();
  });
}

/** Applies changes that were set aside, however old they are. */
export function insist(late) {
  for (const change of late)
    if (changes.get(change.key)) changes.put({ ...change, late: false, insisted: true });
  run();
}

export function discard(unwanted) {
  for (const { key } of unwanted) {
    changes.remove(key);
    tell(key, "You discarded this change.");
  }
  run();
}

export { refetch } from "./live.js";

function sourceOf(url, body) {
  const sent = new URLSearchParams(body);
  const holds = ({ name, dataset }) =>
    sent.has(name) && [...new URLSearchParams(dataset.values)].every(([k, v]) => sent.get(k) === v);
  return (
    document.querySelector(`dialog[open] form[action="${url}"]`) ??
    [...document.querySelectorAll(`[data-save="${url}"]`)].find(holds)
  );
}

function nameOf(source) {
  const words = (element) => element?.textContent.trim().replace(/\s+/g, " ");
  const label = source?.querySelector("#dialog-heading") ?? source?.labels?.[0] ?? source;
  const what = source?.getAttribute("aria-label") || words(label) || "A change";
  const whose = source?.closest("article")?.querySelector("h2, h3") ?? document.querySelector("h1");
  return whose ? `${what} (${words(whose)})` : what;
}

// One tab sends at a time. Web Locks do not exist on plain HTTP, so it holds a turn that lapses.
function takeTurn(lasting) {
  const turn = turns.get("sender");
  if (turn && turn.tab !== thisTab && Math.abs(Date.now() - turn.at) < turn.lasting) return false;
  turns.put({ key: "sender", tab: thisTab, at: Date.now(), lasting });
  return true;
}

function endTurn() {
  if (turns.get("sender")?.tab === thisTab) turns.remove("sender");
}

function run() {
  running ??= sendAll().then(() => {
    running = null;
    if (waiting().length) runLater();
    announce();
  });
  announce();
}

function runLater() {
  clearTimeout(retry);
  retry = setTimeout(run, RETRY_AFTER);
}

async function sendAll() {
  try {
    while (waiting().length && takeTurn(htmx.config.timeout + RETRY_AFTER)) {
      await deliver(waiting()[0]).finally(hold());
      failing = "";
      announce();
    }
    if (!waiting().length) failing = "";
    endTurn();
  } catch (problem) {
    failing = problem?.shown ?? "Offline.";
    failedAt = Date.now();
    takeTurn(2 * RETRY_AFTER);
  }
}

function tell(key, refusal) {
  listeners.get(key)?.resolve(refusal);
  listeners.delete(key);
}

async function deliver(change) {
  const { url, body, key, at } = change;
  const { source } = listeners.get(key) ?? {};
  const isOurs = listeners.has(key);
  const wasDelayed = !isOurs || at <= failedAt || Date.now() - at > RETRY_AFTER;
  const headers = { "Idempotency-Key": key, "X-Account": page.user };
  if (wasDelayed && !change.insisted) headers["X-Waited"] = Math.max(0, Date.now() - at);
  const answer = await request("POST", url, { body, headers });
  if (answer.status === 401) location.reload();
  if (UNDECIDED.includes(answer.status)) throw { shown: reason(answer) };
  if (answer.status === FROM_AN_EARLIER_SESSION)
    return changes.get(key) && changes.put({ ...change, late: true });

  const refusal = answer.status === 200 ? null : reason(answer);
  // A refusal may come with a dialog that offers a way round it.
  const offer = isOurs && answer.getResponseHeader("X-Ask");
  // An open dialog shows its own refusal, and so does a box that was left a moment ago.
  const isInSight =
    source?.getClientRects().length && source.matches(wasDelayed ? "form" : "form, [data-save]");
  if (refusal && !offer && !isInSight) refusals.put({ key, at, name: change.name, refusal });
  changes.remove(key);
  tell(key, refusal);
  if (offer) document.dispatchEvent(new CustomEvent("offered", { detail: offer }));
  if (refusal) return announce();

  const destination = answer.getResponseHeader("HX-Redirect");
  if (destination) return isOurs && leaveFor(destination);
  showNotice(parse(answer.responseText)[0]);
  if (change.campaign !== page.campaign) return;
  unshown.add(change);
  shown(Number(answer.getResponseHeader("X-Event"))).then(() => {
    unshown.delete(change);
    announce();
  });
}

// Nothing more is sent from a page that is being left.
function leaveFor(destination) {
  location.assign(destination);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

// Another tab has added a change, or has sent one of ours.
addEventListener("storage", () => {
  for (const key of listeners.keys())
    if (!changes.get(key) && !running) tell(key, refusals.get(key)?.refusal ?? null);
  if (waiting().length) runLater();
  else failing = "";
  announce();
});
addEventListener("pagehide", endTurn);
addEventListener("online", run);
document.addEventListener("connection", () => (waiting().length ? run() : announce()));
if (waiting().length) run();
