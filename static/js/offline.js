// Keeps copies of one's own sheets for the service worker to open, and clears them on signing out.
// A copy is made from the page as it stands, so it costs the server nothing.

import { changes, forgetAll } from "./kept.js";

const root = document.documentElement;
const page = document.body.dataset;
const SHEETS = `sheets ${new URL("..", import.meta.url).pathname}`;
// Whose copies these are. A tab that was left open by someone else adds none.
const OWNER = "forcesheet:copies";
const PAUSE = 1000;
// Browsers have these only over HTTPS and on localhost.
const canKeep = "serviceWorker" in navigator && "caches" in window;
const isSheet = "ownSheet" in page;
let wasConnected = false;
let pause;

async function forgetCopies() {
  localStorage.removeItem(OWNER);
  if (!canKeep) return;
  for (const name of await caches.keys()) if (name.startsWith("sheets ")) await caches.delete(name);
}

function snapshot() {
  const copy = root.cloneNode(true);
  for (const name of ["data-connected", "data-busy", "data-offline", "data-editing", "style"])
    copy.removeAttribute(name);
  copy.dataset.saved = Date.now();
  copy.querySelector("body").dataset.digest = "";
  const passing = "#connection, #dialog, #toast-body, #toast-pins, #speech";
  for (const one of copy.querySelectorAll(passing)) one.replaceChildren();
  for (const one of copy.querySelectorAll(
    "main > [role=alert], .field__error, dialog:not(#dialog)",
  ))
    one.remove();
  for (const one of copy.querySelectorAll("[data-refused]")) delete one.dataset.refused;
  for (const one of copy.querySelectorAll(".unsent")) one.classList.remove("unsent");
  // The content security policy refuses styles in markup.
  for (const one of copy.querySelectorAll("[style]")) one.removeAttribute("style");
  copy.querySelector("#dialog").removeAttribute("open");
  copy.querySelector("#toast").hidden = true;
  return `<!DOCTYPE html>${copy.outerHTML}`;
}

async function keepCopy() {
  clearTimeout(pause);
  if (localStorage.getItem(OWNER) !== page.user) return;
  const copy = new Response(snapshot());
  await (await caches.open(SHEETS)).put(location.pathname, copy);
}

// A sheet may have been given to someone else, or its campaign left. The home page lists the rest.
async function forgetLostCopies() {
  const own = page.ownSheets?.split(" ");
  const isLost = (path) => (own ? !own.includes(path) : path === location.pathname);
  const sheets = await caches.open(SHEETS);
  for (const copy of await sheets.keys())
    if (isLost(new URL(copy.url).pathname)) await sheets.delete(copy);
}

function keepSoon() {
  clearTimeout(pause);
  pause = setTimeout(() => wasConnected && keepCopy(), PAUSE);
}

function followConnection() {
  const isConnected = "connected" in root.dataset;
  if (isConnected) keepSoon();
  // A hidden page may have slept through changes, so its copy keeps the time that it has.
  else if (wasConnected && !document.hidden) keepCopy();
  wasConnected = isConnected;
}

async function listCopies(list) {
  const sheets = await caches.open(SHEETS);
  for (const request of await sheets.keys()) {
    const html = await (await sheets.match(request)).text();
    const name = new DOMParser().parseFromString(html, "text/html").querySelector("h1").textContent;
    const link = Object.assign(document.createElement("a"), { href: request.url });
    link.className = "button primary";
    link.textContent = name;
    list.appendChild(document.createElement("li")).append(link);
  }
}

async function start() {
  const deleted = document.querySelector("[data-forget]");
  if (deleted) forgetAll(deleted.dataset.forget);
  if ("signedOut" in page) return forgetCopies();
  if (!page.user || root.dataset.saved) return;
  if (localStorage.getItem(OWNER) !== page.user) {
    await forgetCopies();
    localStorage.setItem(OWNER, page.user);
  }
  if (!canKeep) return;
  if (isSheet) await navigator.serviceWorker.register("/service-worker.js").catch(console.warn);
  else await forgetLostCopies();
}

document.addEventListener("submit", (event) => {
  const action = event.submitter?.getAttribute("formaction") ?? event.target.getAttribute("action");
  if (!action?.startsWith("/account/logout")) return;
  if (changes.all().length && !confirm("Signing out discards your unsent changes. Sign out?"))
    return event.preventDefault();
  forgetAll();
  forgetCopies();
});

// Other tabs close with the account, even those that have no socket to be told by.
addEventListener("storage", ({ key, newValue }) => {
  if (key === OWNER && page.user && newValue !== page.user) location.reload();
});

// What the server has just sent is no copy.
document.addEventListener("updated", () => {
  if (!root.dataset.saved) return;
  delete root.dataset.saved;
  document.dispatchEvent(new CustomEvent("outbox"));
});

if (canKeep && isSheet) {
  document.addEventListener("connection", followConnection);
  document.addEventListener("updated", keepSoon);
  document.addEventListener(
    "visibilitychange",
    () => document.hidden && wasConnected && keepCopy(),
  );
}
const list = document.getElementById("saved-sheets");
if (canKeep && list) listCopies(list);
start();
