// A sheet holds all its tabs, so choosing one needs no server.

import { refetch, turn } from "./live.js";

let chosen = "";

// A link may lead to a group of tabs, and a row of links may belong to one.
function showTab() {
  const panel = chosen && document.getElementById(`tab-${chosen}`);
  if (!panel) return;
  const { group } = panel.dataset;
  for (const one of document.querySelectorAll("[data-group]"))
    one.hidden = one.matches("nav") ? one.dataset.group !== group : one !== panel;
  for (const link of document.querySelectorAll("a[data-tab]")) {
    if (link.dataset.tab === chosen || (group && link.dataset.opens === group))
      link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  return panel;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-tab], a[data-refetch]");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(null, "", link.href);
  if (!link.dataset.tab) return refetch();
  chosen = link.dataset.tab;
  const panel = showTab();
  turn();
  // On a phone the tracker fills the screen, so a chosen tab would open out of sight.
  if (panel.getBoundingClientRect().top > innerHeight / 2) panel.parentElement.scrollIntoView();
});

document.addEventListener("updated", showTab);
