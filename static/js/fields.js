// Boxes that save themselves. A refused value stays in its box, with the reason beside it.

import { changes } from "./kept.js";
import { refetch } from "./live.js";
import { isDraft, revert, setDefault, valueOf } from "./morph.js";
import { send, settled } from "./outbox.js";

const PAUSE = 4000;
const sending = new WeakMap();
let pause;

function save(field) {
  clearTimeout(pause);
  const value = valueOf(field);
  if (sending.get(field) === value) return;
  if (!sending.has(field) && !isDraft(field)) return clearRefusal(field);
  const body = new URLSearchParams(field.dataset.values);
  body.set(field.name, field.type === "radio" ? field.value : value);
  follow(field, send(field.dataset.save, body.toString(), field, { box: field.id }));
}

async function follow(field, key) {
  const value = valueOf(field);
  const box = field.closest(".field");
  sending.set(field, value);
  box.classList.add("unsent");
  const refusal = await settled(key);
  if (sending.get(field) === value) sending.delete(field);
  box.classList.remove("unsent");
  clearRefusal(field);
  if (refusal) return showRefusal(field, refusal);
  for (const twin of box.querySelectorAll("[type=radio]")) setDefault(twin, false);
  setDefault(field, value);
}

function showRefusal(field, text) {
  const box = field.closest(".field");
  const note = Object.assign(document.createElement("small"), { textContent: text, role: "alert" });
  note.className = "field__error";
  box.append(note);
  box.dataset.refused = "";
  field.ariaInvalid = "true";
}

function clearRefusal(field) {
  const box = field.closest(".field");
  box.querySelector(".field__error")?.remove();
  delete box.dataset.refused;
  field.ariaInvalid = null;
}

function on(type, handle) {
  document.addEventListener(type, (event) => {
    if (event.target.matches?.("[data-save]")) handle(event.target, event);
  });
}

// A box inside [data-held] is for everyone to read, so a draft waits for its [data-publish] button.
function autosave(field) {
  if (!field.closest("[data-held]")) save(field);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-publish]"))
    save(target.closest("[data-held]").querySelector("[data-save]"));
});

on("change", autosave);

// Long text is also saved at a pause in the typing, since no one leaves a notes box on purpose.
on("input", (field) => {
  clearTimeout(pause);
  if (field.matches("textarea")) pause = setTimeout(autosave, PAUSE, field);
});

on("keydown", (field, { key }) => {
  if (key !== "Escape" || field.matches("textarea")) return;
  revert(field);
  clearRefusal(field);
  refetch();
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden && document.activeElement.matches("[data-save]"))
    autosave(document.activeElement);
});

// What an earlier page left unsent is back in its box, or the next edit would begin without it.
for (const { box, url, body, key } of changes.all()) {
  const field = box && document.getElementById(box);
  if (!field || field.dataset.save !== url) continue;
  const value = new URLSearchParams(body).get(field.name);
  if (field.type === "checkbox") field.checked = value === "true";
  else field.value = value;
  follow(field, key);
}

addEventListener("beforeunload", (event) => {
  const unpublished = [...document.querySelectorAll("[data-held] [data-save]")].some(
    (field) => isDraft(field) && !sending.has(field),
  );
  if (unpublished || document.querySelector("[data-refused] textarea")) event.preventDefault();
});
