// Ctrl/⌘+K: the page's own commands are matched here, and to-dos by the server.
import { parse, request } from "./requests.js";

const PAUSE_MS = 80;
const palette = document.querySelector("#palette");
const box = palette.querySelector("input");
const list = document.querySelector("#palette-options");
let timer, searching;

export function openPalette() {
  box.value = "";
  list.replaceChildren(...commands());
  point(0);
  palette.showModal();
}

function commands() {
  const words = box.value.trim().toLowerCase();
  const nameOf = (element) => (element.querySelector("span") ?? element).textContent.trim();
  const all = [...document.querySelectorAll("[data-command]:not([hidden])")];
  return all.filter((element) => nameOf(element).toLowerCase().includes(words)).map((element) => {
    const option = document.createElement("div");
    const symbol = element.querySelector("svg")?.cloneNode(true) ?? "";
    option.append(symbol, Object.assign(document.createElement("span"), { textContent: nameOf(element) }));
    if (element.dataset.key) option.append(Object.assign(document.createElement("kbd"), { textContent: element.dataset.key.toUpperCase() }));
    option.addEventListener("click", () => element.click());
    return option;
  });
}

function point(index) {
  [...list.children].forEach((option, number) => {
    Object.assign(option, { id: `option-${number}`, role: "option", tabIndex: -1, ariaSelected: String(number === index) });
  });
  box.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

const pointed = () => Math.max(0, [...list.children].findIndex((option) => option.ariaSelected === "true"));

async function search(words) {
  await new Promise((done) => (timer = setTimeout(done, PAUSE_MS)));
  const answer = await request(`${palette.dataset.source}?${new URLSearchParams({ q: words })}`);
  if (words !== box.value) return;
  for (const old of list.querySelectorAll("a")) old.remove();
  list.append(...parse(answer.html).querySelectorAll("a"));
  point(pointed());
}

box.addEventListener("input", () => {
  list.replaceChildren(...commands());
  point(0);
  clearTimeout(timer);
  searching = search(box.value);
});

box.addEventListener("keydown", async (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step && event.key !== "Enter") return;
  event.preventDefault();
  if (step) return point((pointed() + step + list.children.length) % list.children.length);
  if (!list.children.length) await searching;
  list.children[pointed()]?.click();
});

// First, so that what the option opens can take the focus.
list.addEventListener("click", () => palette.close(), { capture: true });

document.addEventListener("click", ({ target }) => {
  if (target.matches("dialog.sheet")) target.close();
  document.getElementById(target.closest("[data-opens]")?.dataset.opens)?.showModal();
});
