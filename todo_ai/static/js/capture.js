// The add box is ready for the next line at once. Lines are saved behind it.
import { forget, keep } from "./drafts.js";
import * as outbox from "./outbox.js";
import { add, owner } from "./sending.js";
import { showFailure } from "./toast.js";

export const form = document.querySelector("form.capture");
export const box = document.querySelector("#capture");
export const problem = form.querySelector(".problem");
const chips = document.querySelector("#chips");
const dayNote = document.querySelector("#capture-day");
let askedDay;

export function show(text) {
  box.value = text;
  (text ? keep : forget)(form);
  chips.replaceChildren();
  // Also overtakes an answer about the old text that is still on its way.
  box.dispatchEvent(new Event("replaced"));
}

export function fields() {
  const values = new FormData(form);
  if (askedDay) values.set("day", askedDay);
  return values;
}

/** Where it stands if that is in view, else over the page. */
function open(button) {
  askedDay = button?.dataset.captures;
  Object.assign(dayNote, { hidden: !askedDay, textContent: askedDay ? button.ariaLabel : "" });
  const { top, height } = form.getBoundingClientRect();
  if (!form.popover && (askedDay || !height || top < 0 || !form.checkVisibility?.({ visibilityProperty: true }))) {
    form.popover = "auto";
    form.showPopover();
  }
  box.focus();
}

function takeBack(line) {
  if (box.value) return false;
  outbox.drop(line);
  show(outbox.textOf(line));
  problem.textContent = line.refused;
  return true;
}

form.addEventListener("beforetoggle", ({ newState }) => newState === "closed" && box.blur());
form.addEventListener("toggle", ({ newState }) => {
  if (newState === "closed") [form.popover, askedDay, dayNote.hidden] = [null, undefined, true];
});

document.addEventListener("submit", (event) => {
  if (event.target !== form && !event.target.matches("[data-adds]")) return;
  event.preventDefault();
  if (event.target === form) {
    add(fields());
    show("");
    problem.textContent = "";
  } else {
    add(new FormData(event.target));
    event.target.reset();
    forget(event.target);
  }
});

document.body.addEventListener("refused", ({ detail: line }) => {
  if (document.activeElement !== box || !takeBack(line)) showFailure(line.refused);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#chips")) box.focus();
  if (target.closest("[data-captures]")) open(target.closest("[data-captures]"));
  if (!target.closest("#outbox button")) return;
  const line = outbox.lines(owner).find(({ key }) => key === target.closest("li").dataset.line);
  takeBack(line);
  open();
});

if (location.hash === "#add") open();
