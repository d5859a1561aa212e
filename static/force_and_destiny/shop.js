// The search is part of the page's address, so that pushes draw the same results.

import { refetch, turn } from "../js/live.js";

const PAUSE = 80;
let timer;

function search(form) {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
  if ("connected" in document.documentElement.dataset) turn();
  else refetch();
}

for (const type of ["input", "submit"]) {
  document.addEventListener(type, (event) => {
    const form = event.target.closest("#shop-search");
    if (!form) return;
    event.preventDefault();
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE, form);
  });
}
