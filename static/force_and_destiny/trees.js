// The arrow keys move about a tree. The browser itself opens and closes a box's card.

const MARGIN = 12;
const boxesIn = (row) => [...(row?.querySelectorAll(".fd-box") ?? [])];
const under = (box, row) =>
  boxesIn(row).findLast((other) => other.dataset.at <= box.dataset.at) ?? boxesIn(row)[0];
const beside = (box, row, by) => boxesIn(row)[boxesIn(row).indexOf(box) + by];

const MOVES = {
  ArrowUp: (box, row) => under(box, row.previousElementSibling),
  ArrowDown: (box, row) => under(box, row.nextElementSibling),
  ArrowLeft: (box, row) => beside(box, row, -1),
  ArrowRight: (box, row) => beside(box, row, 1),
};

document.addEventListener("keydown", (event) => {
  const { target, key, altKey } = event;
  if (altKey || !MOVES[key] || !target.matches(".fd-box")) return;
  event.preventDefault();
  MOVES[key](target, target.parentElement)?.focus();
});

// A card that stayed open would cover whatever the keyboard has moved on to.
document.addEventListener("focusin", ({ target }) => {
  const card = document.querySelector(".fd-card:popover-open");
  if (card && !card.contains(target) && target !== card.previousElementSibling) card.hidePopover();
});

// A card lies over the foot of the page, where its own box may be.
function uncover({ target, newState }) {
  if (newState !== "open" || !target.matches(".fd-card")) return;
  const box = target.previousElementSibling.getBoundingClientRect();
  scrollBy(0, Math.max(0, box.bottom + MARGIN - target.getBoundingClientRect().top));
}

document.addEventListener("toggle", uncover, true);
