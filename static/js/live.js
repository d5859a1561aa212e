// Receives the partials that the server pushes, and has htmx swap them in. They come in order and
// by this one road, so an older partial never follows a newer one.
//
// On `document`: "updated" after each batch, and "connection" when <html data-offline> changes.

import { parse, swap } from "./morph.js";
import { showNotice } from "./toast.js";
import { request } from "./wire.js";

const page = document.body.dataset;
const root = document.documentElement;
const REMOVED = 4403;
// The server pings about every 25 seconds; a phone that slept may hold a socket that is dead.
const SILENCE = 60000;
const LONGEST_WAIT = 10000;
const PATIENCE = 5000;
const ownEvents = new Set();
const awaited = new Map();
let inbox = [];
let holds = 0;
let latestOwn = 0;
let socket;
let timer;
let failures = 0;
let fetches = 0;

const announce = (name) => document.dispatchEvent(new CustomEvent(name));
const latestAwaited = () => Math.max(0, ...awaited.keys());
const isConnected = () => "connected" in root.dataset;

/** Keeps partials back, as while a write is on its way. Returns the function that lets them in. */
export function hold() {
  holds++;
  return () => {
    holds--;
    drain();
  };
}

/** For an event that this page caused: resolves as soon as the page shows it. */
export function shown(event) {
  ownEvents.add(event);
  if (!page.page || event <= latestOwn) return Promise.resolve();
  const promise = new Promise((resolve) => awaited.set(event, resolve));
  if (!isConnected()) refetch();
  else setTimeout(() => awaited.has(event) && refetch(), PATIENCE);
  return promise;
}

/** Has the whole page sent again: by a new socket, or by HTTP where sockets do not get through. */
export async function refetch() {
  if (!page.page) return;
  page.digest = "";
  if (isConnected()) return connect();
  const mine = ++fetches;
  const own = latestAwaited();
  const answer = await request("GET", location.pathname + location.search).catch(() => null);
  if (mine !== fetches) return;
  if ([401, 403, 404].includes(answer?.status)) location.reload();
  else if (answer?.status === 200)
    receive({ partials: { live: answer.responseText }, digest: "", own });
}

/** Tells the server that the address's query has changed, as when a tab is chosen. */
export function turn() {
  if (socket?.readyState === WebSocket.OPEN) socket.send(location.search.slice(1));
  else if (socket?.readyState === WebSocket.CONNECTING) connect();
}

function receive(message) {
  inbox.push(message);
  drain();
}

function drain() {
  if (holds || !inbox.length) return;
  const hadPrompt = document.querySelector("#tracker .prompts");
  for (const { partials, notices = {}, own, digest } of inbox.splice(0)) {
    const others = Object.keys(notices).filter((event) => !ownEvents.has(Number(event)));
    const highlight = others.length > 0;
    if (!Object.entries(partials).every(([id, html]) => swap(id, html, { highlight })))
      return refetch();
    for (const event of others) showNotice(parse(notices[event])[0]);
    page.digest = digest;
    latestOwn = Math.max(latestOwn, own);
  }
  for (const [event, resolve] of awaited)
    if (event <= latestOwn && awaited.delete(event)) resolve();
  const prompt = document.querySelector("#tracker .prompts");
  if (prompt && !hadPrompt && !document.activeElement.matches("input, textarea")) {
    prompt.scrollIntoView({ block: "nearest" });
  }
  announce("updated");
}

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function setOffline(offline) {
  root.toggleAttribute("data-offline", offline);
  announce("connection");
}

function connect() {
  drop();
  const query = { page: page.page, query: location.search.slice(1), digest: page.digest };
  const subscription = page.page ? `?${new URLSearchParams(query)}` : "";
  const origin = location.origin.replace(/^http/, "ws");
  const before = latestAwaited();
  socket = new WebSocket(`${origin}/live/${page.campaign}${subscription}`);
  after(LONGEST_WAIT, lost);
  const ready = () => {
    failures = 0;
    fetches++;
    root.dataset.connected = "";
    setOffline(false);
  };
  socket.onopen = () => {
    after(SILENCE, connect);
    if (!page.page) ready();
  };
  socket.onmessage = ({ data }) => {
    after(SILENCE, connect);
    const message = JSON.parse(data);
    if (message.gone) location.reload();
    else if (message.all && page.page) connect();
    else if (message.partials) {
      if (!isConnected()) {
        // Since this socket was asked for, the page was refetched or has written.
        if (query.digest !== page.digest || latestAwaited() > before) return connect();
        ready();
      }
      receive({ ...message, own: Math.max(message.own, before) });
    }
  };
  socket.onclose = ({ code }) => (code === REMOVED ? location.assign("/") : lost());
}

function drop() {
  delete root.dataset.connected;
  inbox = [];
  if (!socket) return;
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
}

function lost() {
  drop();
  setOffline(true);
  after(Math.min(500 * 2 ** failures++, LONGEST_WAIT), connect);
}

if (page.campaign) {
  connect();
  addEventListener("online", connect);
  addEventListener("offline", lost);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
}
