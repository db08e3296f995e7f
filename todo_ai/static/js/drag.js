// Dragging a row with a mouse, or with a finger after a long press.
import { holding } from "./live.js";
import { moveTo, reorder } from "./moving.js";
import { targets } from "./selection.js";

const SLACK_PX = 6;
const LONG_PRESS_MS = 350;
const EDGE_PX = 70;
const SCROLL_PX = 12;
let press, drag;

addEventListener("pointerdown", (event) => {
  const row = event.target.closest("[data-movable]");
  if (!row || event.button || event.target.closest(".tick, .actions")) return;
  const touch = event.pointerType === "touch";
  press = { row, touch, x: event.clientX, y: event.clientY, timer: touch && setTimeout(lift, LONG_PRESS_MS) };
});

addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
  if (drag) return void Object.assign(drag, { x, y });
  if (!press || Math.hypot(x - press.x, y - press.y) < SLACK_PX) return;
  if (press.touch) end();
  else lift(x, y);
});

addEventListener("pointerup", () => {
  if (drag) drop();
  end();
});
addEventListener("pointercancel", end);
addEventListener("keydown", ({ key }) => key === "Escape" && end());
addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
addEventListener("contextmenu", (event) => press?.touch && event.preventDefault());

function lift(x = press.x, y = press.y) {
  const { row } = press;
  const ghost = Object.assign(document.createElement("div"), { className: "ghost", textContent: row.querySelector(".title").textContent });
  document.body.append(ghost);
  row.classList.add("lifted");
  drag = { row, ghost, x, y };
  holding(new Promise((done) => (drag.release = done)));
  follow();
}

function follow() {
  if (!drag) return;
  drag.ghost.style.translate = `${drag.x + 12}px ${drag.y + 8}px`;
  if (drag.y < EDGE_PX || drag.y > innerHeight - EDGE_PX) scrollBy(0, drag.y < EDGE_PX ? -SCROLL_PX : SCROLL_PX);
  aim();
  requestAnimationFrame(follow);
}

function aim() {
  const under = document.elementFromPoint(drag.x, drag.y);
  const [sibling, place] = [under?.closest("[data-sorts] > [data-id]"), under?.closest("[data-day], [data-list]")];
  drag.target?.removeAttribute("data-drop");
  if (sibling?.parentElement === drag.row.parentElement) {
    const { top, height } = sibling.getBoundingClientRect();
    drag.target = sibling;
    sibling.dataset.drop = drag.y < top + height / 2 ? "before" : "after";
  } else {
    drag.target = place?.contains(drag.row) ? undefined : place;
    drag.target?.setAttribute("data-drop", "into");
  }
}

function drop() {
  aim();
  const { row, target } = drag;
  const ids = row.querySelector(":checked") ? targets() : [row.dataset.id];
  if (target?.dataset.drop === "into") moveTo(target, ids);
  else if (target) reorder(row, target.dataset.drop === "before" ? target : target.nextElementSibling);
  // Letting go is not a click on whatever is underneath.
  const swallow = (event) => (event.preventDefault(), event.stopPropagation());
  addEventListener("click", swallow, { capture: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}

function end() {
  clearTimeout(press?.timer);
  drag?.target?.removeAttribute("data-drop");
  drag?.row.classList.remove("lifted");
  drag?.ghost.remove();
  drag?.release();
  press = drag = undefined;
}
