// Several lines pasted into the add box are offered as several to-dos.
import { box, fields, problem, show } from "./capture.js";
import { add } from "./sending.js";

const MOST_LINES = 200;
const BULLET = /^(?:[-*•·]\s+(?:\[ ?\]\s*)?|\d{1,3}[.)]\s+|\d{1,3}、)/;
const offer = document.querySelector("#pasted");
const list = offer.querySelector("ul");

box.addEventListener("paste", (event) => {
  const pasted = event.clipboardData.getData("text").split(/[\r\n]+/);
  const lines = pasted.map((line) => line.trim().replace(BULLET, "")).filter(Boolean);
  if (lines.length < 2) return;
  event.preventDefault();
  problem.textContent = lines.length > MOST_LINES ? offer.dataset.most : "";
  if (problem.textContent) return;
  list.replaceChildren(...lines.map(item));
  offer.hidden = false;
  offer.querySelector("button").focus();
});

offer.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  const lines = [...list.querySelectorAll(":checked + span")].map((each) => each.textContent);
  if (target.value === "one") show([box.value, ...lines].join(" ").trim());
  for (const line of target.value === "each" ? lines : []) {
    const values = fields();
    values.set("text", line);
    add(values);
  }
  offer.hidden = true;
  box.focus();
});

function item(line) {
  const copy = offer.querySelector("template").content.cloneNode(true);
  copy.querySelector("span").textContent = line;
  return copy;
}
