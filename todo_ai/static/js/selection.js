// Selecting many rows, and the bar that acts on them.
import { openMenu } from "./menus.js";
import { act, focusedRow } from "./rows.js";

const MOST = 200;
const bar = document.querySelector("#selection");
const boxes = () => [...document.querySelectorAll("[form=selection]")];
const selected = () => boxes().filter((box) => box.checked).map((box) => box.value);
let last;

/** The selected to-dos, else the one with the focus. */
export function targets() {
  return selected().length ? selected() : [focusedRow()?.dataset.id].filter(Boolean);
}

export function toggle(id, throughLast = false) {
  const all = boxes();
  const [from, to] = [last, id].map((each) => all.findIndex((box) => box.value === each));
  if (to < 0) return;
  const range = throughLast && from >= 0 ? all.slice(Math.min(from, to), Math.max(from, to) + 1) : [all[to]];
  const checked = !all[to].checked;
  for (const box of range) box.checked = checked;
  last = id;
  count();
}

export function run(command, anchor = focusedRow() ?? bar) {
  const ids = targets();
  if (command === "every" || command === "none") {
    boxes().forEach((box, index) => (box.checked = command === "every" && index < MOST));
    count();
  } else if (ids.length && (command === "complete" || command === "delete")) {
    act(`/selection/${command}/`, ids, [], command === "complete" ? "ticked" : "leaving");
    run("none");
  } else if (ids.length) {
    openMenu(`/selection/?${new URLSearchParams([["menu", command], ...ids.map((id) => ["ids", id])])}`, anchor);
  }
}

function count() {
  const label = bar?.querySelector(".count");
  if (label) label.textContent = label.dataset.words.replace("{count}", selected().length);
}

bar?.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button) run(button.value, button);
});

// With Shift, Ctrl or ⌘, or once something is selected, a click on a row selects it.
document.addEventListener("click", (event) => {
  const row = event.target.closest("main .title")?.closest(".todo:has([form=selection])");
  const selecting = event.shiftKey || event.ctrlKey || event.metaKey || (selected().length && event.detail);
  if (!row || !selecting) return;
  event.preventDefault();
  event.stopPropagation();
  toggle(row.dataset.id, event.shiftKey);
}, { capture: true });

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-selects]")) toggle(target.closest("[data-selects]").dataset.selects);
});
document.addEventListener("change", ({ target }) => target.form === bar && ((last = target.value), count()));
document.body.addEventListener("acted", () => run("none"));
document.body.addEventListener("refreshed", count);
