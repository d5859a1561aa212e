// What just happened: shown at the foot of the page, and spoken to screen readers.

const toast = document.getElementById("toast");
const body = document.getElementById("toast-body");
const pins = document.getElementById("toast-pins");
const SHOWN_FOR = 8000;
let timer;
let markRead;

export function speak(text) {
  document.getElementById("speech").textContent = text;
}

export function dismiss() {
  body.replaceChildren();
  toast.hidden = !pins.children.length;
}

/** Notes that no later message replaces. `onRead` is called when the person dismisses them. */
export function pin(notes, onRead) {
  markRead = onRead;
  toast.hidden = !notes.length && !body.children.length;
  pins.replaceChildren(...notes);
}

function show(nodes, sticky) {
  body.replaceChildren(...nodes);
  htmx.process(body); // A result's buttons may open dialogs.
  toast.hidden = false;
  clearTimeout(timer);
  if (!sticky) timer = setTimeout(fade, SHOWN_FOR);
}

function fade() {
  if (toast.matches(":hover, :focus-within")) timer = setTimeout(fade, SHOWN_FOR);
  else dismiss();
}

export function showNotice(notice) {
  speak(notice.dataset.speech);
  if (notice.children.length) show([...notice.children], "sticky" in notice.dataset);
}

export function showText(text, kind = "error") {
  if (pins.textContent.includes(text)) return;
  const note = Object.assign(document.createElement("p"), { textContent: text });
  note.className = `note note--${kind}`;
  speak(text);
  show([note], kind === "error");
}

toast.querySelector("[data-dismiss]").addEventListener("click", () => {
  markRead();
  dismiss();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
// The page leaves room below itself, so the toast never has to cover the focused control.
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--toast-height", `${toast.offsetHeight}px`);
}).observe(toast);
