// Sends changes in order until the server answers. Each change keeps its key
// through retries and reloads, and the server applies a key once.

import { hold, shown } from "./live.js";
import { parse } from "./morph.js";
import { showNotice, showText } from "./toast.js";
import { reason, request } from "./wire.js";

const STORE = `outbox-${document.body.dataset.user}`;
const RETRY_AFTER = 2000;
// The request stalled or got nowhere, or the database was away: nothing was decided.
const UNDECIDED = [408, 502, 503, 504];

const waiting = JSON.parse(sessionStorage.getItem(STORE) ?? "[]");
const listeners = new Map();
let unshown = 0;
let running = false;
let failing = "";
let retry;

/** Queues a change. Resolves with null once it is applied, or with the reason for its refusal. */
export function send(url, body) {
  // crypto.randomUUID does not exist on plain HTTP.
  const key = [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
  waiting.push({ url, body, key });
  remember();
  return new Promise((resolve) => {
    listeners.set(key, resolve);
    run();
  });
}

export { refetch } from "./live.js";

function remember() {
  sessionStorage.setItem(STORE, JSON.stringify(waiting));
}

async function run() {
  if (running) return;
  running = true;
  clearTimeout(retry);
  showState();
  try {
    while (waiting.length) await deliver(waiting[0]).finally(hold());
    failing = "";
  } catch (problem) {
    failing = problem?.shown ?? "Offline.";
    retry = setTimeout(run, RETRY_AFTER);
  }
  running = false;
  showState();
}

async function exchange(method, url, options) {
  const answer = await request(method, url, options);
  if (answer.status === 401) location.reload();
  if (answer.status === 401 || UNDECIDED.includes(answer.status)) throw { shown: reason(answer) };
  return answer;
}

async function deliver({ url, body, key }) {
  const headers = { "Idempotency-Key": key };
  const answer = await exchange("POST", url, { body, headers });
  waiting.shift();
  remember();
  const refusal = answer.status === 200 ? null : reason(answer);
  const destination = answer.getResponseHeader("HX-Redirect");
  if (listeners.has(key)) listeners.get(key)(refusal);
  else if (refusal) showText(refusal);
  listeners.delete(key);
  // A refusal may come with a dialog that offers a way round it.
  const offer = answer.getResponseHeader("X-Ask");
  if (offer) document.dispatchEvent(new CustomEvent("offered", { detail: offer }));
  if (destination) {
    location.assign(destination);
    // Nothing more is fetched for a page that is being left.
    return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  }
  if (refusal) return;
  showNotice(parse(answer.responseText)[0]);
  unshown++;
  shown(Number(answer.getResponseHeader("X-Event"))).then(() => {
    unshown--;
    showState();
  });
}

function showState() {
  const count = waiting.length;
  const unsent = `${count} unsent ${count === 1 ? "change" : "changes"}, kept and retried.`;
  const trouble = failing || ("offline" in document.documentElement.dataset ? "Offline." : "");
  const text = trouble && `${trouble} ${count ? unsent : "Reconnecting…"}`;
  const banner = document.getElementById("connection");
  if (banner.textContent !== text) banner.textContent = text;
  document.documentElement.toggleAttribute("data-busy", running || count + unshown > 0);
}

document.addEventListener("connection", showState);
addEventListener("online", run);
if (waiting.length) run();
