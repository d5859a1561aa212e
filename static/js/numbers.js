// Number boxes are text boxes, since browsers' own drop "+2" or "−2" without a word.

const REPLACED_BY_TYPING = ".field--number input, input[readonly]";
const STEPS = { up: 1, down: -1, ArrowUp: 1, ArrowDown: -1 };
let entered;

// Typing over a number replaces it.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(REPLACED_BY_TYPING)) target.select();
});

// WebKit puts the caret down after the focus, which undoes that. A second tap still places it.
document.addEventListener("pointerdown", ({ target }) => {
  entered = target !== document.activeElement && target.matches(REPLACED_BY_TYPING) && target;
});

function selectAgain({ target }) {
  if (target === entered && target.selectionStart === target.selectionEnd) target.select();
}

document.addEventListener("click", selectAgain);

// An iPhone may move the caret later still, so the first key checks again.
for (const type of ["keydown", "beforeinput"]) {
  document.addEventListener(type, (event) => {
    if (!/^(Arrow|Home|End)/.test(event.key)) selectAgain(event);
    entered = undefined;
  });
}

function step(box, by) {
  const { min = -Infinity, max = Infinity } = box.dataset;
  const now = Number(box.value.replace(/[−–]/, "-"));
  if (!Number.isInteger(now)) return;
  box.value = Math.min(Math.max(now + by, min), max);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (button) step(button.parentElement.querySelector("input"), STEPS[button.dataset.step]);
});

document.addEventListener("keydown", (event) => {
  if (!STEPS[event.key] || !event.target.matches(".stepper input")) return;
  event.preventDefault();
  step(event.target, STEPS[event.key]);
});
