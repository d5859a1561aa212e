// Brings the page up to date without touching what someone is in the middle of.

const FIELDS = "input, textarea, select";
const GLOW = "var(--glow)";
// Held through a delay, which draws two frames. A fade would draw a hundred on every open page.
const HELD = { delay: 1500, fill: "backwards" };

export function valueOf(field) {
  return field.type === "checkbox" || field.type === "radio" ? field.checked : field.value;
}

function defaultOf(field) {
  if (field.type === "checkbox" || field.type === "radio") return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

export const isDraft = (field) => valueOf(field) !== defaultOf(field);

/** Makes `value` what the field goes back to, so that it no longer counts as a draft. */
export function setDefault(field, value) {
  if (typeof value === "boolean") field.defaultChecked = value;
  else if (!field.options) field.defaultValue = value;
  else for (const option of field.options) option.defaultSelected = option.value === value;
}

export function revert(field) {
  field[typeof valueOf(field) === "boolean" ? "checked" : "value"] = defaultOf(field);
}

function inUse(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return false;
  if (old.matches("[data-keep], [data-refused]")) return true;
  return old.matches(FIELDS) && isDraft(old) && valueOf(old) !== valueOf(fresh);
}

function changedValue(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    const differs = /\d/.test(fresh.data) && old.data.trim() !== fresh.data.trim();
    return differs && !old.parentElement.closest("time, textarea") ? old.parentElement : null;
  }
  return old.matches?.(FIELDS) && valueOf(old) !== valueOf(fresh) ? old : null;
}

const isSame = (old, fresh) => fresh.dataset?.kept === "" || old.isEqualNode(fresh);

export function morph(target, fresh, { highlight = false } = {}) {
  const changed = [];
  const typing = document.activeElement;
  const selected =
    typing?.value && typing.selectionEnd - typing.selectionStart === typing.value.length;
  Idiomorph.morph(target, fresh, {
    callbacks: {
      beforeNodeMorphed(old, next) {
        if (isSame(old, next) || inUse(old, next)) return false;
        if (highlight) changed.push(changedValue(old, next));
      },
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
  if (selected && document.activeElement === typing) typing.select();
  for (const element of changed) element?.animate({ backgroundColor: [GLOW, GLOW] }, HELD);
  htmx.process(target);
  target.dispatchEvent(new CustomEvent("morphed", { bubbles: true }));
}

let swapOptions;

// `hx-swap="morph"`, for any element on any page.
htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    showLocalTimes(fragment);
    morph(target, fragment.firstElementChild, swapOptions);
    return [];
  },
});
document.body.setAttribute("hx-ext", "morph");

// A morph may give a button another job, and htmx would go on doing the old one too.
document.addEventListener("htmx:confirm", (event) => {
  if (event.detail.triggeringEvent && !event.target.matches("[hx-get], [hx-post]"))
    event.preventDefault();
});

/** Swaps a partial in. False if the page has no such element. */
export function swap(id, html, options) {
  const target = document.getElementById(id);
  if (!target) return false;
  swapOptions = options;
  htmx.swap(target, html, { swapStyle: "morph", settleDelay: 0 }, { contextElement: target });
  swapOptions = undefined;
  return true;
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  showLocalTimes(template.content);
  return [...template.content.children];
}

const TIME_FORMATS = {
  time: new Intl.DateTimeFormat([], {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  }),
  date: new Intl.DateTimeFormat([], { dateStyle: "long" }),
};

function showLocalTimes(within) {
  for (const time of within.querySelectorAll("time[data-local]")) {
    const text = TIME_FORMATS[time.dataset.local].format(new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}

showLocalTimes(document);
document.addEventListener("htmx:load", ({ target }) => showLocalTimes(target));
