// Sends changes in order until the server answers. Each change keeps its key through retries,
// tabs and restarts, and the server applies a key once.
//
// On `document`: "outbox" whenever what is waiting, refused or failing has changed.

import { changes, drafts, refusals, shelf } from "./kept.js";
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
const otherTabs = new BroadcastChannel(`outbox ${page.user}`);
const listeners = new Map();
const unshown = new Set();
let running = null;
let failing = "";
let failedAt = Date.now();
let retry;

const waiting = () => changes.all().filter((change) => !change.late);
const isShown = (element) => element?.getClientRects().length > 0;
const announce = () => document.dispatchEvent(new CustomEvent("outbox"));

/** The changes that the page does not show yet, oldest first. */
export const unconfirmed = () => [
  // Another tab's word that it has sent one may come before its removal from the shelf.
  ...new Map([...unshown, ...waiting()].map((change) => [change.key, change])).values(),
];

export const trouble = () =>
  failing || ("offline" in document.documentElement.dataset ? "Offline." : "");

/** Whether the server is out of reach, as soon as that is known. */
export async function isCutOff() {
  if (!trouble()) await running;
  return Boolean(trouble());
}

/** Queues a change from a button, box or form, keeps `more` with it, and returns its key. */
export function send(url, body, source, more = {}) {
  const key = newKey();
  const at = Math.max(Date.now(), (changes.all().at(-1)?.at ?? 0) + 1);
  changes.put({ url, body, key, at, name: nameOf(source), campaign: page.campaign, ...more });
  listeners.set(key, { source });
  run();
  return key;
}

/** Resolves with null once a change is applied, by any tab, or with the reason why it was not. */
export const settled = (key) =>
  new Promise((resolve) => listeners.set(key, { ...listeners.get(key), resolve }));

/** Applies changes that were set aside, as if they had been made just now. */
export function insist(late) {
  for (const change of late)
    if (changes.get(change.key)) changes.put({ ...change, late: false, insistedAt: Date.now() });
  run();
}

export function discard(unwanted) {
  for (const change of unwanted) finish(change, { refusal: "You discarded this change." });
  run();
}

function nameOf(source) {
  const words = (element) => element?.textContent.trim().replace(/\s+/g, " ");
  const label = source.querySelector("#dialog-heading") ?? source.labels?.[0] ?? source;
  const what = source.getAttribute("aria-label") || words(label) || "A change";
  const whose = source.closest("article")?.querySelector("h2, h3") ?? document.querySelector("h1");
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

async function deliver(change) {
  const { url, body, key, at, name, insistedAt = at } = change;
  const { source } = listeners.get(key) ?? {};
  const wasDelayed = !source || at <= failedAt || Date.now() - at > RETRY_AFTER;
  const headers = { "Idempotency-Key": key, "X-Account": page.user };
  if (wasDelayed) headers["X-Waited"] = Math.max(0, Date.now() - insistedAt);
  const answer = await request("POST", url, { body, headers });
  if (answer.status === 401) location.reload();
  if (UNDECIDED.includes(answer.status)) throw { shown: reason(answer) };
  if (answer.status === FROM_AN_EARLIER_SESSION)
    return changes.get(key) && changes.put({ ...change, late: true });
  if (answer.status === 200)
    return finish(change, {
      destination: answer.getResponseHeader("HX-Redirect"),
      event: Number(answer.getResponseHeader("X-Event")),
      notice: answer.responseText,
    });

  const refusal = reason(answer);
  // A refusal may come with a dialog that offers a way round it. Later, that would be a surprise.
  const offer = !wasDelayed && answer.getResponseHeader("X-Ask");
  // An open dialog shows its own refusal, and so does a box that was left a moment ago.
  const showsItself = isShown(source) && source.matches(wasDelayed ? "form" : "form, [data-save]");
  if (!offer && !showsItself) refusals.put({ key, at, name, refusal });
  finish(change, { refusal });
  if (offer) document.dispatchEvent(new CustomEvent("offered", { detail: offer }));
}

function finish(change, outcome) {
  if (outcome.refusal && change.draft) drafts.put(change.draft);
  changes.remove(change.key);
  otherTabs.postMessage([change, outcome]);
  return hear(change, outcome, true);
}

// The tab that made a change need not be the one that sent it.
function hear(change, { refusal = null, destination, event, notice }, wasSentHere) {
  const listener = listeners.get(change.key);
  listeners.delete(change.key);
  listener?.resolve?.(refusal);
  if (destination) return isShown(listener?.source) && leaveFor(destination);
  if (refusal || !(listener || wasSentHere)) return;
  showNotice(parse(notice)[0]);
  if (change.campaign !== page.campaign) return;
  unshown.add(change);
  shown(event).then(() => {
    unshown.delete(change);
    announce();
  });
}

// Nothing more is sent from a page that is being left.
function leaveFor(destination) {
  location.assign(destination);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

otherTabs.onmessage = ({ data }) => {
  hear(...data);
  announce();
};
addEventListener("storage", () => {
  if (waiting().length) runLater();
  else failing = "";
  announce();
});
addEventListener("pagehide", endTurn);
addEventListener("online", run);
document.addEventListener("connection", () => (waiting().length ? run() : announce()));
if (waiting().length) run();
