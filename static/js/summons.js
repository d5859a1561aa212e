// A hit or a turn arrives at the top of a sheet, which a phone has usually scrolled past.

const ANSWERS = "#tracker :is(.hit, .my-turn--up) [data-tap]";
// The page must not move under a finger that is still at work.
const QUIET_FOR = 1500;
const asked = () => document.querySelector(ANSWERS);
let shown = asked()?.dataset.values;
let touched = -QUIET_FOR;
let timer;

function summon() {
  clearTimeout(timer);
  const button = asked();
  if (button?.dataset.values === shown) return;
  if (performance.now() - touched < QUIET_FOR) return (timer = setTimeout(summon, QUIET_FOR / 3));
  shown = button?.dataset.values;
  button?.closest(".hit, .my-turn").scrollIntoView({ block: "nearest" });
}

document.addEventListener("updated", summon);
for (const type of ["pointerdown", "touchmove", "wheel", "keydown"])
  document.addEventListener(type, ({ timeStamp }) => (touched = timeStamp), { passive: true });
