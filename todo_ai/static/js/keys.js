// The keyboard. Anything with a `data-key` is clicked by that key; the rest is in ACTIONS.
import { closeAssistant } from "./chat.js";
import { moveTo, step } from "./moving.js";
import { openPalette } from "./palette.js";
import { closePanel } from "./panel.js";
import { allRows, focusRow, focusedRow } from "./rows.js";
import { run, targets, toggle } from "./selection.js";
import { undo } from "./toast.js";

const CHORD_MS = 1_500;
const TYPING = "input:not([type=checkbox]), textarea, select";
let chordBegan = -Infinity;

const ACTIONS = {
  j: () => go(1),
  k: () => go(-1),
  ArrowDown: () => focusedRow() && go(1),
  ArrowUp: () => focusedRow() && go(-1),
  "Alt+ArrowDown": () => step(focusedRow(), 1),
  "Alt+ArrowUp": () => step(focusedRow(), -1),
  c: complete,
  x: () => toggle(focusedRow()?.dataset.id),
  X: () => run("every"),
  t: () => targets().length && moveTo(document.querySelector("#places [data-day]"), targets()),
  d: () => run("date"),
  s: () => run("snooze"),
  p: () => run("priority"),
  m: () => run("list"),
  ".": () => run("all"),
  Delete: () => run("delete"),
  Backspace: () => run("delete"),
  z: undo,
  g: () => (chordBegan = performance.now()),
};

function go(direction) {
  const rows = allRows(focusedRow()?.closest("#editor") ?? undefined);
  const at = rows.indexOf(focusedRow() ?? document.querySelector(".opened"));
  focusRow(rows[at < 0 ? 0 : at + direction]);
}

function complete() {
  const tick = !document.querySelector("[form=selection]:checked") && focusedRow()?.querySelector(".tick");
  if (tick) tick.click();
  else run("complete");
}

function escape(target) {
  if (target.matches(TYPING) && !target.closest("#assistant")) {
    (target.closest("#editor") ?? document.querySelector("main")).focus({ preventScroll: true });
  } else if (document.querySelector("[form=selection]:checked")) run("none");
  else if (!closePanel()) closeAssistant();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "k" && (event.ctrlKey || event.metaKey)) return event.preventDefault(), openPalette();
  if (key === "z" && (event.ctrlKey || event.metaKey) && !target.matches(TYPING)) return event.preventDefault(), undo();
  if (event.ctrlKey || event.metaKey || document.querySelector(":modal, :popover-open")) return;
  if (key === "Escape") return escape(target);
  if (target.matches(TYPING)) return;
  const name = (performance.now() - chordBegan < CHORD_MS ? "g " : event.altKey ? "Alt+" : "") + key;
  chordBegan = -Infinity;
  const keyed = document.querySelector(`[data-key="${CSS.escape(name)}"]`);
  if (!keyed && !Object.hasOwn(ACTIONS, name)) return;
  // Outside the rows, the arrows still scroll.
  if (!key.startsWith("Arrow") || focusedRow()) event.preventDefault();
  if (keyed) keyed.click();
  else ACTIONS[name]();
});
