// A row changes at once and is saved behind. If that fails it comes back, and a message says why.
import { holding } from "./live.js";
import { post } from "./requests.js";
import { showFailure } from "./toast.js";

// As long as the styles take to show each effect.
const EFFECT_MS = { ticked: 700, leaving: 180, busy: 0 };
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
let focusedAt;

export const allRows = (root = document.querySelector("main")) => [...root.querySelectorAll("[data-id]")];
export const focusedRow = () => document.activeElement.closest("[data-id]");
export const focusRow = (row) => row?.querySelector(".title").focus();

/** `revert` takes back whatever the caller has shown already. */
export function act(url, ids, values = [], effect = "busy", revert = undefined) {
  const rows = allRows(document).filter((row) => ids.includes(row.dataset.id));
  for (const row of rows) row.classList.add(effect);
  const shown = pause(EFFECT_MS[effect]);
  return holding(post(url, [...ids.map((id) => ["ids", id]), ...values]).then((answer) => {
    if (answer.ok) return shown;
    for (const row of rows) row.classList.remove(effect);
    revert?.();
    showFailure(answer.reason);
  }));
}

// Before htmx sees the click, since a tick is shown and held first.
document.addEventListener("click", (event) => {
  const tick = event.target.closest("[data-id] .tick");
  if (!tick) return;
  event.preventDefault();
  event.stopPropagation();
  const row = tick.closest("[data-id]");
  if (row.matches(".ticked, .busy")) return;
  act(tick.formAction, [row.dataset.id], [["due", tick.value]], row.matches(".done") ? "busy" : "ticked");
}, { capture: true });

// When the row with the focus moves or goes, the focus follows it or goes to its neighbour.
document.body.addEventListener("refreshing", () => {
  const row = focusedRow();
  focusedAt = row?.closest("main") && { id: row.dataset.id, index: allRows().indexOf(row) };
});

document.body.addEventListener("refreshed", () => {
  if (!focusedAt || document.activeElement !== document.body) return;
  const rows = allRows();
  const row = rows.find((each) => each.dataset.id === focusedAt.id) ?? rows[focusedAt.index] ?? rows.at(-1);
  row?.querySelector(".title").focus({ preventScroll: true });
});
