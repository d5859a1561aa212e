// Nothing that has just appeared under a finger takes its tap. A control that turns up where the
// screen was last pressed ignores the pointer for a moment, and so does whatever comes unasked,
// since a finger may be on its way down. The keyboard is not affected.

const CONTROLS = "button, a[href], summary, input, select";
const UNASKED = ".prompts, #toast, dialog:not(#dialog)";
// Longer than the gap in a double tap, and shorter than it takes to read a button.
const DEAF_FOR = 500;
const WATCHED_FOR = 3000;
const FINGER = [-24, 0, 24];
const deaf = new Set();
const watcher = new MutationObserver(look);
let press;

// A morph may give an old button a new job, or a new button the old one's.
function jobOf(control) {
  const { tap, ask, values } = control.dataset;
  const address = tap || ask || control.getAttribute("hx-get") || control.href;
  const named = control.form ? control.name : control.textContent;
  const form = control.closest("form")?.getAttribute("action");
  return [control.tagName, control.type, form, address || named, values].join();
}

function controlsAt({ x, y }) {
  return FINGER.flatMap((dx) => FINGER.map((dy) => document.elementFromPoint(x + dx, y + dy)))
    .map((element) => element?.closest("label") ?? element?.closest(CONTROLS))
    .filter(Boolean);
}

// Unlike a class, an animation outlasts a morph. Held through its delay, it draws no frames.
const deafen = (element) =>
  element.animate({ pointerEvents: ["none", "none"] }, { delay: DEAF_FOR, fill: "backwards" });

function stop() {
  watcher.disconnect();
  press = undefined;
}

function look() {
  if (!press) return;
  const now = performance.now();
  // An answer that is slow in coming is watched for until it is shown.
  if (press.busy) press.until = now + WATCHED_FOR;
  if (now > press.until) return stop();
  press.busy = document.documentElement.matches("[data-busy]:not([data-offline])");
  const fresh = new Set(controlsAt(press).filter((control) => !press.jobs.has(jobOf(control))));
  for (const control of fresh) {
    press.jobs.add(jobOf(control));
    deaf.add(control);
    const pause = deafen(control);
    pause.onfinish = pause.oncancel = () => deaf.delete(control);
  }
}

function watch({ clientX: x, clientY: y }) {
  const jobs = new Set([...controlsAt({ x, y }), ...deaf].map(jobOf));
  press = { x, y, jobs, until: performance.now() + WATCHED_FOR };
  watcher.observe(document.documentElement, { subtree: true, childList: true, attributes: true });
}

new MutationObserver((records) => {
  for (const node of records.flatMap(({ addedNodes }) => [...addedNodes]))
    if (node.closest?.(UNASKED)) deafen(node);
}).observe(document.body, { subtree: true, childList: true });

document.addEventListener("pointerdown", watch, true);
document.addEventListener("animationend", look);
// A popover opens with no change to the document.
document.addEventListener("toggle", look, true);
for (const movedOn of ["pointercancel", "wheel", "keydown"])
  document.addEventListener(movedOn, stop, { capture: true, passive: true });
