// Says what has not been applied: changes that wait, were refused, or are from an earlier session.

import { changes, refusals } from "./kept.js";
import { discard, insist, trouble, unconfirmed } from "./outbox.js";
import { pin } from "./toast.js";

const root = document.documentElement;
const banner = document.getElementById("connection");
const WHEN = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
let reviewing = false;
let pinned = "";
// Dismissed with no answer, so asked about again on the next page.
const putOff = new Set();

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const button = (text, onclick, className = "") =>
  make("button", { type: "button", className, onclick }, text);

/** One line for each run of the same words. */
function tally(records, words) {
  const runs = [];
  for (const text of records.map(words))
    if (runs.at(-1)?.text === text) runs.at(-1).count++;
    else runs.push({ text, count: 1 });
  return runs.map(({ text, count }) => (count > 1 ? `${count} × ${text}` : text));
}

function question(heading, listed, ...answers) {
  const items = tally(listed, ({ name }) => name).map((text) => make("li", {}, text));
  return make(
    "div",
    { className: "note note--warning", role: "alert" },
    make("p", {}, heading),
    make("ul", {}, ...items),
    make("p", { className: "row" }, ...answers),
  );
}

function review(open) {
  reviewing = open;
  show();
}

function notes(refused, late, reviewed) {
  const found = tally(refused, ({ name, refusal }) => `${name} was not applied. ${refusal}`).map(
    (text) => make("p", { className: "note note--error", role: "alert" }, text),
  );
  if (late.length)
    found.push(
      question(
        `Left unsent in an earlier session, since ${WHEN.format(late[0].at)}:`,
        late,
        button("Apply now", () => insist(late)),
        button("Discard", () => discard(late), "danger"),
      ),
    );
  if (reviewed.length)
    found.push(
      question(
        "Waiting for the server:",
        reviewed,
        button("Keep", () => review(false)),
        button("Discard", () => discard(reviewed), "danger"),
      ),
    );
  return found;
}

function showBanner(count) {
  const age =
    root.dataset.saved && `This sheet is as it was on ${WHEN.format(+root.dataset.saved)}.`;
  const unsent = `${count} unsent ${count === 1 ? "change" : "changes"}.`;
  const cause = trouble() || (age && "Offline.");
  const text = cause
    ? [cause, age, count ? unsent : "Reconnecting…"].filter(Boolean).join(" ")
    : "";
  if ((banner.firstChild?.textContent ?? "") === text) return;
  banner.replaceChildren(...(text ? [text] : []));
  if (text && count) banner.append(button("Review", () => review(true)));
}

function show() {
  const all = changes.all();
  const waiting = all.filter(({ late }) => !late);
  reviewing &&= waiting.length > 0;
  showBanner(waiting.length);
  root.toggleAttribute("data-busy", unconfirmed().length > 0);
  const refused = refusals.all();
  const late = all.filter((change) => change.late && !putOff.has(change.key));
  const lists = [refused, late, reviewing ? waiting : []];
  const keys = JSON.stringify(lists.map((list) => list.map(({ key }) => key)));
  if (keys === pinned) return;
  pinned = keys;
  pin(notes(...lists), () => {
    for (const { key } of refused) refusals.remove(key);
    for (const { key } of late) putOff.add(key);
    review(false);
  });
}

document.addEventListener("outbox", show);
show();
