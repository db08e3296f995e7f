// The one pop-up menu. What it holds is fetched when it opens.
import { request } from "./requests.js";
import { act } from "./rows.js";
import { showFailure } from "./toast.js";

const GAP = 6;
const menu = document.querySelector("#menu");
let corner, opener;

export async function openMenu(url, anchor) {
  if (!menu.contains(anchor)) [corner, opener] = [anchor.getBoundingClientRect(), document.activeElement];
  const answer = await request(url);
  if (!answer.ok) return showFailure(answer.reason);
  menu.innerHTML = answer.html;
  const select = menu.querySelector("[data-selects]");
  if (select) select.hidden = !document.querySelector(`[form=selection][value="${select.dataset.selects}"]`);
  menu.togglePopover(true);
  place();
  items()[0]?.focus();
}

function place() {
  const { width, height } = menu.getBoundingClientRect();
  const fitsBelow = corner.bottom + GAP + height < innerHeight;
  menu.style.setProperty("--left", `${Math.max(GAP, Math.min(corner.right, innerWidth - GAP) - width)}px`);
  menu.style.setProperty("--top", `${Math.max(GAP, fitsBelow ? corner.bottom + GAP : corner.top - GAP - height)}px`);
}

function items() {
  return [...menu.querySelectorAll("button:not([hidden]), a, input:not([type=hidden])")];
}

function close() {
  menu.hidePopover();
  opener?.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-menu]");
  if (event.target.closest("#menu [data-selects]")) close();
  if (!link) return;
  event.preventDefault();
  openMenu(link.href, link);
});

menu.addEventListener("submit", (event) => {
  event.preventDefault();
  const values = new FormData(event.target, event.submitter);
  const ids = values.getAll("ids");
  values.delete("ids");
  close();
  act(event.target.action, ids, values, event.target.dataset.effect);
  document.body.dispatchEvent(new Event("acted"));
});

menu.addEventListener("keydown", (event) => {
  if (event.target.matches("input") || event.ctrlKey || event.metaKey) return;
  const all = items();
  const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[event.key];
  const keyed = all.find((item) => item.querySelector("kbd")?.textContent === event.key.toUpperCase());
  if (step) all.at((all.indexOf(event.target) + step) % all.length).focus();
  else if (keyed) keyed.click();
  else return;
  event.preventDefault();
});
