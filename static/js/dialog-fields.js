// Which of a dialog's fields are shown and sent. None of it waits for the server.
//
// data-stored="a b"     on the form: these show what is stored, and are sent only once changed
// data-shown-if="name"  is hidden, and not sent, while that field is empty, 0 or unticked
// data-clears="name"    a choice made in here empties that field
// data-enter-moves      Enter in here goes to the next box, and does not submit

const dialog = document.getElementById("dialog");
const NOTHING = ["", "0", "false"];
let form;
let stored;
let touched;
// The values that the server drew. A touched field keeps the one from before the touch.
let drawn;

const text = (fields, name) => JSON.stringify(fields.getAll(name));
const isChanged = (name) => touched.has(name) && text(new FormData(form), name) !== drawn.get(name);
const areas = () => [...form.querySelectorAll("textarea")];

export function begin(opened) {
  form = opened;
  stored = form.dataset.stored?.split(" ") ?? [];
  touched = new Set();
  drawn = new Map();
  redrawn();
}

export function redrawn() {
  const fields = new FormData(form);
  for (const name of fields.keys()) if (!touched.has(name)) drawn.set(name, text(fields, name));
  showWhatApplies();
}

function showWhatApplies() {
  const fields = new FormData(form);
  for (const part of form.querySelectorAll("[data-shown-if]"))
    part.hidden = fields.getAll(part.dataset.shownIf).every((one) => NOTHING.includes(one));
}

function shownFields(submitter) {
  const unseen = form.querySelectorAll("[hidden] [name]:enabled, [hidden][name]:enabled");
  for (const field of unseen) field.disabled = true;
  const fields = new FormData(form, submitter);
  for (const field of unseen) field.disabled = false;
  return fields;
}

/** What the server needs to draw the dialog again. */
export function choices() {
  const fields = shownFields();
  for (const name of stored) if (!touched.has(name)) fields.delete(name);
  // Paragraphs do not change a preview, and would not fit in an address.
  for (const area of areas()) {
    area.toggleAttribute("data-keep", fields.has(area.name));
    fields.delete(area.name);
  }
  return fields;
}

/** What the action is sent. */
export function changes(submitter) {
  const fields = new URLSearchParams(shownFields(submitter));
  for (const name of stored) if (!isChanged(name)) fields.delete(name);
  return fields;
}

/** Says what a changed paragraph would overwrite, where `fresh` shows that it has moved on. */
export function warnOfOverwriting(fresh) {
  const warnings = areas().flatMap(({ name, labels, defaultValue }) => {
    const now = fresh.elements.namedItem(name)?.defaultValue ?? defaultValue;
    if (!stored.includes(name) || !isChanged(name) || JSON.stringify([now]) === drawn.get(name))
      return [];
    return `${labels[0].textContent} was changed meanwhile. Saving replaces this: “${now}”`;
  });
  const note = form.querySelector("#dialog-overwriting");
  Object.assign(note, { textContent: warnings.join(" "), hidden: !warnings.length });
}

/** Each changed field, with what it was changed from, if paragraphs are among them. */
export function written() {
  if (!areas().some((area) => isChanged(area.name))) return [];
  const fields = new FormData(form);
  const changed = [...touched].filter(isChanged);
  return changed.map((name) => ({ name, values: fields.getAll(name), was: drawn.get(name) }));
}

/** Puts `written` fields back; only paragraphs over a value that has changed since. True if any. */
export function restore(fields) {
  const isParagraph = (name) => areas().some((area) => area.name === name);
  const fitting = fields.filter(({ name, was }) => drawn.get(name) === was || isParagraph(name));
  for (const { name, values, was } of fitting) {
    touched.add(name);
    drawn.set(name, was);
    for (const field of form.querySelectorAll(`[name="${CSS.escape(name)}"]:not([type=hidden])`)) {
      if (field.matches("[type=checkbox], [type=radio]"))
        field.checked = values.includes(field.value);
      else field.value = values.at(-1);
      field.closest("details")?.setAttribute("open", "");
    }
  }
  showWhatApplies();
  if (fitting.length) form.dispatchEvent(new Event("change"));
  return fitting.length > 0;
}

dialog.addEventListener("input", ({ target }) => {
  touched.add(target.name);
  const cleared = form.elements.namedItem(target.closest("[data-clears]")?.dataset.clears ?? "");
  if (cleared) cleared.value = "";
  showWhatApplies();
});

dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-enter-moves] input")) return;
  event.preventDefault();
  const inputs = [...form.querySelectorAll("input")];
  const later = inputs.slice(inputs.indexOf(event.target) + 1);
  later
    .find((one) => one.type === "text" && !one.closest("[hidden], details:not([open])"))
    ?.focus();
});
