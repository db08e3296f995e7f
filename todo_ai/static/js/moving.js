// Putting to-dos in another place in their list, on another day or on another list.
import { holding } from "./live.js";
import { act, allRows, focusRow } from "./rows.js";

let reordering = Promise.resolve();

/** Puts `row` before `next`, or last. Only the rows whose place changes are sent. */
export function reorder(row, next) {
  const list = row.parentElement;
  const before = allRows(list);
  list.insertBefore(row, next);
  focusRow(row);
  const ids = allRows(list).filter((each, index) => each !== before[index]).map((each) => each.dataset.id);
  if (!ids.length) return;
  // In turn, since each builds on the order that the last one left.
  const send = () => act("/selection/order/", [], ids.map((id) => ["ids", id]), "busy", () => list.append(...before));
  reordering = holding(reordering.then(send));
}

export function step(row, direction) {
  const neighbour = direction < 0 ? row?.previousElementSibling : row?.nextElementSibling;
  if (neighbour && row.matches("[data-sorts] > [data-movable]")) reorder(row, direction < 0 ? neighbour : neighbour.nextElementSibling);
}

/** `place` is anything with a `data-day` or a `data-list`. */
export function moveTo(place, ids) {
  const { day, list } = place.dataset;
  const rows = allRows().filter((row) => ids.includes(row.dataset.id));
  const homes = rows.map((row) => [row, row.parentElement, row.nextSibling]).reverse();
  const revert = () => homes.forEach(([row, home, next]) => home.insertBefore(row, next));
  place.querySelector("ul")?.append(...rows);
  if (day) act("/selection/date/", ids, [["due", day]], "busy", revert);
  else act("/selection/change/", ids, [["list", list]]);
  document.body.dispatchEvent(new Event("acted"));
}
