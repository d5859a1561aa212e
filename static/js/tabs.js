// A sheet holds all its tabs, so choosing one needs no server. Editing is a mode of the page.

import { refetch, turn } from "./live.js";

const root = document.documentElement;
// As in sheet.css: from this width the tracker is beside the tabs, and Play is not one of them.
const wide = matchMedia("(min-width: 60rem)");
const panelOf = (key) => document.getElementById(`tab-${key}`);
const firstTab = () => document.querySelector(".sheet__tab")?.id.replace("tab-", "");
let chosen = new URLSearchParams(location.search).get("tab");

// A link may lead to a group of tabs, and a row of links may belong to one.
function showTab() {
  if (!firstTab()) return;
  const key = panelOf(chosen) ? chosen : firstTab();
  const isPlaying = key !== chosen && !wide.matches;
  const panel = panelOf(key);
  const { group } = panel.dataset;
  for (const one of document.querySelectorAll(".sheet [data-group]"))
    one.hidden = one.matches("nav") ? one.dataset.group !== group : one !== panel;
  for (const link of document.querySelectorAll("a[data-tab]")) {
    const { tab, opens } = link.dataset;
    const isHere = isPlaying ? tab === "play" : tab === key || (group && opens === group);
    if (isHere) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  document
    .querySelector("[data-edit-mode]")
    ?.setAttribute("aria-pressed", "editing" in root.dataset);
}

function choose(key) {
  chosen = key;
  history.replaceState(null, "", `?tab=${key}`);
  if (key === "play") delete root.dataset.editing;
  showTab();
  turn();
  scrollTo(0, 0);
}

function setEditing(isOn) {
  root.toggleAttribute("data-editing", isOn);
  if (isOn && !panelOf(chosen)?.dataset.group) choose(firstTab());
  showTab();
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-edit-mode]")) return setEditing(!("editing" in root.dataset));
  const link = event.target.closest("a[data-tab], a[data-refetch]");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  if (link.dataset.tab) return choose(link.dataset.tab);
  history.replaceState(null, "", link.href);
  refetch();
});

document.addEventListener("updated", showTab);
wide.addEventListener("change", showTab);
showTab();
