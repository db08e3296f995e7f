// The detail panel's fields save themselves: a choice when it is made, text when it is left.
import { forget, keep } from "./drafts.js";
import { holding, refresh } from "./live.js";
import { post } from "./requests.js";
import { showFailure } from "./toast.js";

const CONFLICT = 409;
// A date being typed changes with each key. One from the picker is whole.
const TYPING_MS = 300;
const saving = new Set();
let queue = Promise.resolve();
let lastKey = 0;

const formOf = (element) => element.closest?.("form[data-saves]");
const starts = (form) => [...form.querySelectorAll("[name^=was-]")];
const nameOf = (start) => start.name.slice("was-".length);

/** An unsaved form is left alone by live updates. */
function noteUnsaved(form) {
  const values = new FormData(form);
  const unsaved = starts(form).some((start) => (values.get(nameOf(start)) ?? "") !== start.value);
  if (!form.toggleAttribute("data-unsaved", unsaved)) forget(form);
  return unsaved;
}

function save(form, submitter) {
  // While one save is on its way, even the old value is a change.
  if (!(form.matches("[data-unsaved]") || saving.has(form)) || !form.reportValidity()) return;
  const title = form.elements.title?.value;
  const shown = title && document.querySelector(`#row-${form.closest(".detail").dataset.todo} .title`);
  if (shown) shown.textContent = title;
  // In turn, so that each starts from what the last one saved.
  queue = holding(queue.then(() => noteUnsaved(form) && send(form, new FormData(form, submitter))));
}

async function send(form, values) {
  saving.add(form);
  const answer = await post(form.action, values);
  saving.delete(form);
  form.querySelector(".problem").textContent = answer.reason;
  form.querySelector(".conflict").hidden = answer.status !== CONFLICT;
  if (!answer.ok) return form.isConnected || showFailure(answer.reason);
  for (const start of starts(form)) start.value = values.get(nameOf(start)) ?? "";
  keep(form);
  noteUnsaved(form);
}

document.addEventListener("input", ({ target }) => formOf(target) && noteUnsaved(target.form));

// A draft must not pass for what is stored: it is saved now, or says again why it cannot be.
document.addEventListener("restored", ({ target }) => formOf(target) && save(target.form));

document.addEventListener("change", ({ target }) => {
  const picked = target.matches("[type=date], [type=time]") && performance.now() - lastKey > TYPING_MS;
  if (formOf(target) && (picked || target.matches("select, [type=checkbox]"))) save(target.form);
});

document.addEventListener("focusout", ({ target, relatedTarget }) => {
  const form = formOf(target);
  if (form && !form.contains(relatedTarget) && form.querySelector(".conflict").hidden) save(form);
});

// Notes change height when they are left, which must not move what is being clicked.
document.addEventListener("mousedown", () => {
  const notes = document.activeElement.closest(".notes");
  if (!notes) return;
  notes.style.height = `${notes.offsetHeight}px`;
  addEventListener("mouseup", () => notes.style.removeProperty("height"), { once: true });
});

document.addEventListener("keydown", (event) => {
  lastKey = performance.now();
  const ends = event.target.matches("input, [data-one-line]") || event.ctrlKey || event.metaKey;
  if (event.key !== "Enter" || !ends || !formOf(event.target)) return;
  event.preventDefault();
  save(event.target.form);
});

document.addEventListener("submit", (event) => {
  if (!formOf(event.target)) return;
  event.preventDefault();
  save(event.target, event.submitter);
});

document.addEventListener("click", ({ target }) => {
  const form = formOf(target);
  if (target.closest(".markdown") && !target.closest("a") && getSelection().isCollapsed) form.elements.notes.focus();
  if (!target.closest("[data-discards]")) return;
  forget(form);
  form.removeAttribute("data-unsaved");
  refresh();
});
