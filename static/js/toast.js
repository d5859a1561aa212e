// What just happened: shown at the foot of the page, and spoken to screen readers.

const toast = document.getElementById("toast");
const body = document.getElementById("toast-body");
const SHOWN_FOR = 8000;
let timer;

export function speak(text) {
  document.getElementById("speech").textContent = text;
}

export function dismiss() {
  toast.hidden = true;
  body.replaceChildren();
}

function show(nodes, sticky) {
  body.replaceChildren(...nodes);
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
  const note = Object.assign(document.createElement("p"), { textContent: text });
  note.className = `note note--${kind}`;
  speak(text);
  show([note], kind === "error");
}

toast.querySelector("[data-dismiss]").addEventListener("click", dismiss);
document.addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
// The page leaves room below itself, so the toast never has to cover the focused control.
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--toast-height", `${toast.offsetHeight}px`);
}).observe(toast);
