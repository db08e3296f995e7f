// The detail panel. The address's fragment names its to-do, so Back closes it and a reload keeps it.
import { restore } from "./drafts.js";
import { sources } from "./live.js";
import { morph } from "./morph.js";
import { parse, request } from "./requests.js";
import { showFailure } from "./toast.js";

const panel = document.querySelector("#editor");
const wanted = () => location.hash.match(/^#todo-(\d+)$/)?.[1];
let opener;

export function closePanel() {
  if (!wanted()) return false;
  if (history.state?.opened) history.back();
  else history.replaceState(null, "", location.pathname + location.search);
  hide();
  return true;
}

async function load() {
  const id = wanted();
  if (!id) return hide();
  const answer = await request(`/todos/${id}/`);
  if (id !== wanted()) return;
  if (!answer.ok) return void (closePanel(), showFailure(answer.reason));
  if (panel.contains(document.activeElement)) document.activeElement.blur();
  panel.innerHTML = answer.html;
  htmx.process(panel);
  restore(panel);
  panel.open = true;
  panel.scrollTop = 0;
  panel.focus({ preventScroll: true });
  markRow();
}

function hide() {
  if (!panel.open) return;
  document.activeElement.blur();
  panel.open = false;
  panel.replaceChildren();
  opener?.focus({ preventScroll: true });
  markRow();
}

function markRow() {
  const id = panel.firstElementChild?.dataset.todo;
  for (const row of document.querySelectorAll("main [data-id]")) row.classList.toggle("opened", row.dataset.id === id);
}

sources.add(async () => {
  const shown = panel.firstElementChild;
  if (!shown || document.hidden) return undefined;
  const answer = await request(`/todos/${shown.dataset.todo}/`);
  return () => {
    if (shown.isConnected && answer.ok) morph(shown, parse(answer.html).body.firstElementChild);
    else if (shown.isConnected && answer.status === 404) closePanel();
  };
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-opens-todo], #editor [data-closes]");
  if (!link || event.ctrlKey || event.metaKey || link.closest("main .detail")) return;
  event.preventDefault();
  if (!link.dataset.opensTodo) return void closePanel();
  if (!panel.contains(link)) opener = link;
  const address = `#todo-${link.dataset.opensTodo}`;
  if (wanted()) history.replaceState(history.state, "", address);
  else history.pushState({ opened: true }, "", address);
  load();
});

document.body.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  const picker = target.matches("button") && detail.successful && target.closest("[data-picks]");
  if (!picker) return;
  picker.querySelector(".candidates").replaceChildren();
  Object.assign(picker.querySelector("input"), { value: "" }).focus();
});

document.body.addEventListener("refreshed", () => {
  markRow();
  for (const part of document.querySelectorAll("[data-fetches][open]")) htmx.trigger(part, "again");
});
addEventListener("popstate", load);
load();
