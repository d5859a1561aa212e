// Sends changes in order until the server answers, then refetches the page.
// One loop does both, so an old answer can never overwrite a newer one. Each change keeps its key
// through retries and reloads, and the server applies a key once.

import { fillInSame, morph, parse } from "./morph.js";
import { showNotice, showText } from "./toast.js";
import { reason, request } from "./wire.js";

const STORE = `outbox-${document.body.dataset.user}`;
const RETRY_AFTER = 2000;
// The request stalled or got nowhere, or the database was away: nothing was decided.
const UNDECIDED = [408, 502, 503, 504];

const waiting = JSON.parse(sessionStorage.getItem(STORE) ?? "[]");
const listeners = new Map();
const ownEvents = new Set();
let othersEvents = [];
let stale = false;
// The only characters that have changed since the page was drawn, or null if anything may have.
let changed = new Set();
let running = false;
let failing = "";
let socketDown = false;
let retry;

/** Queues a change. Resolves with null once it is applied, or with the reason for its refusal. */
export function send(url, body, panel = "") {
  // crypto.randomUUID does not exist on plain HTTP.
  const key = [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
  waiting.push({ url, body, panel, key });
  remember();
  return new Promise((resolve) => {
    listeners.set(key, resolve);
    run();
  });
}

export function refetch({ event, characters = [], all = false } = {}) {
  if (ownEvents.has(event)) return;
  if (event) othersEvents.push(event);
  changed = changed && !all && characters.length ? new Set([...changed, ...characters]) : null;
  stale = true;
  run();
}

export function setSocketDown(down) {
  socketDown = down;
  showState();
}

function remember() {
  sessionStorage.setItem(STORE, JSON.stringify(waiting));
}

async function run() {
  if (running) return;
  running = true;
  clearTimeout(retry);
  showState();
  try {
    while (waiting.length || stale) await (waiting.length ? deliver(waiting[0]) : refresh());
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

async function deliver({ url, body, panel, key }) {
  const headers = { "Idempotency-Key": key, "X-Panel": panel };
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
  if (!answer.getResponseHeader("X-Tracker-Only") || document.querySelector(".feed")) {
    stale = true;
    changed = null;
  }
  if (refusal) return;
  ownEvents.add(Number(answer.getResponseHeader("X-Event")));
  // Let the sender mark its field as saved before the page is morphed.
  await Promise.resolve();
  apply(answer.responseText, false);
}

async function refresh() {
  stale = false;
  if (!document.getElementById("live")) return;
  const events = othersEvents.filter((event) => !ownEvents.has(event));
  const url = location.pathname + location.search;
  const headers = { "X-Events": events.join(" "), "X-Characters": [...(changed ?? [])].join(" ") };
  othersEvents = [];
  changed = new Set();
  try {
    const answer = await exchange("GET", url, { headers });
    if (answer.status === 404 || answer.status === 403) location.reload();
    else if (answer.status === 200 && url === location.pathname + location.search) {
      apply(answer.responseText, events.length > 0);
      document.dispatchEvent(new CustomEvent("refetched"));
    } else changed = null;
  } catch (problem) {
    stale = true;
    changed = null;
    othersEvents.unshift(...events);
    throw problem;
  }
}

function apply(html, highlight) {
  const hadPrompt = document.querySelector("#tracker .prompts");
  for (const fresh of parse(html)) {
    const target = document.getElementById(fresh.id);
    if (fresh.id === "notice") showNotice(fresh);
    else if (!fillInSame(fresh)) refetch();
    else if (target) morph(target, fresh, { highlight });
  }
  const prompt = document.querySelector("#tracker .prompts");
  if (prompt && !hadPrompt && !document.activeElement.matches("input, textarea")) {
    prompt.scrollIntoView({ block: "nearest" });
  }
}

function showState() {
  const count = waiting.length;
  const unsent = `${count} unsent ${count === 1 ? "change" : "changes"}, kept and retried.`;
  const trouble = failing || (socketDown ? "Offline." : "");
  const text = trouble && `${trouble} ${count ? unsent : "Reconnecting…"}`;
  const banner = document.getElementById("connection");
  if (banner.textContent !== text) banner.textContent = text;
  document.documentElement.toggleAttribute("data-busy", running || count > 0);
}

addEventListener("online", run);
if (waiting.length) run();
