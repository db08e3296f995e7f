// More rows, and the results of a search, come without leaving the page.
import { showInstead } from "./live.js";

const PAUSE_MS = 150;
const search = document.querySelector("[data-searches]");
const nearby = new IntersectionObserver((seen) => seen.find((each) => each.isIntersecting)?.target.click(), { rootMargin: "300px" });
let timer;

function watch() {
  nearby.disconnect();
  // A page shows one long group at a time, so a second is opened only on request.
  if (new URLSearchParams(location.search).has("more")) return;
  for (const link of document.querySelectorAll("[data-more='when seen']")) nearby.observe(link);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-more]");
  if (!link) return;
  event.preventDefault();
  showInstead(link.getAttribute("href"));
});

function searchSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => showInstead(`${location.pathname}?${new URLSearchParams(new FormData(search))}`), PAUSE_MS);
}

search?.addEventListener("input", searchSoon);
// Typing may have begun before this script did.
if (search && search.elements.q.value !== search.elements.q.defaultValue) searchSoon();

document.body.addEventListener("refreshed", watch);
watch();
