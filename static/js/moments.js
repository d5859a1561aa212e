// Plays each turning point that reaches an open page, and keeps a roll's result clear of what is
// needed next.

// The shared screen has nobody to press Continue.
const UNATTENDED_FOR = 12000;
const PAUSE_IN_TYPING = 2000;
const GAUGE = { delay: 1500, duration: 1100, easing: "ease-in-out", fill: "backwards" };
const toast = document.getElementById("toast");
const theatre = Object.assign(document.createElement("dialog"), { className: "theatre" });
const held = () => document.getElementById("moments");
let latest = Number(held()?.dataset.latest);
let queue = [];
let playing;
let timer;
let typed;

const isTyping = () =>
  typed?.target === document.activeElement && performance.now() - typed.timeStamp < PAUSE_IN_TYPING;

function playNext() {
  clearTimeout(timer);
  queue = queue.filter((id) => document.getElementById(id));
  // It would take the keys, and the next space would dismiss it unseen.
  if (!playing && isTyping()) return (timer = setTimeout(playNext, PAUSE_IN_TYPING));
  playing = queue.shift();
  if (!playing) return theatre.remove();
  const scene = document.getElementById(playing).querySelector("template").content;
  theatre.replaceChildren(scene.cloneNode(true));
  theatre.ariaLabel = theatre.querySelector(".eyebrow").textContent;
  document.body.append(theatre);
  theatre.showModal();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const [from, to] = theatre.querySelectorAll("[data-from], [data-to]");
    const distance = from.cx.baseVal.value - to.cx.baseVal.value;
    to.animate({ translate: [`${distance}px`, "0"] }, GAUGE);
  }
  if ("unattended" in held().dataset) timer = setTimeout(() => theatre.close(), UNATTENDED_FOR);
}

function play(moments) {
  queue.push(...moments.map((moment) => moment.id));
  if (!playing) playNext();
}

theatre.addEventListener("close", playNext);
document.addEventListener("beforeinput", ({ target, timeStamp }) => {
  typed = { target, timeStamp };
});

document.addEventListener("updated", () => {
  if (!held()) return;
  // It was undone.
  if (playing && !document.getElementById(playing)) theatre.close();
  play([...held().children].filter((moment) => Number(moment.dataset.event) > latest));
  latest = Math.max(latest, Number(held().dataset.latest));
});

document.addEventListener("click", ({ target }) => {
  const { replay } = target.closest("[data-replay]")?.dataset ?? {};
  if (replay) play([held().querySelector(`[data-of="${replay}"]`)]);
  const more = target.closest(".rolls__more");
  if (more) more.ariaExpanded = String(more.ariaExpanded !== "true");
});

function isCovered(element) {
  const [it, cover] = [element, toast].map((each) => each.getBoundingClientRect());
  return it.bottom > cover.top && it.top < cover.bottom && it.right > cover.left;
}

// What the roll leaves to decide, or else the button that made it.
new ResizeObserver(() => {
  if (!toast.querySelector(".verdict")) return;
  const next =
    document.querySelector("#tracker .prompts") ?? document.querySelector("#live :focus");
  if (next && isCovered(next)) next.scrollIntoView({ block: "nearest" });
}).observe(toast);
