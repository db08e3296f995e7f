// The add box is ready for the next line at once. Lines are saved behind it, in order.
import { reason } from "./forms.js";

const form = document.querySelector("form.capture");
const box = document.querySelector("#capture");
const chips = document.querySelector("#chips");
const problem = form?.querySelector(".problem");
let queue = Promise.resolve();

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const line = new URLSearchParams(new FormData(form));
  show("");
  problem.textContent = "";
  queue = queue.then(() => save(line));
});

chips?.addEventListener("click", () => box.focus());

function show(text) {
  box.value = text;
  chips.replaceChildren();
  // Also overtakes an answer about the old text that is still on its way.
  box.dispatchEvent(new Event("replaced"));
}

async function save(line) {
  const request = { method: "POST", body: line, headers: { "HX-Request": "true" } };
  const response = await fetch(form.action, request).catch(() => null);
  const html = (await response?.text().catch(() => "")) ?? "";
  if (response?.ok && !response.headers.has("HX-Redirect")) {
    htmx.swap("#toast", html, { swapStyle: "innerHTML" });
    htmx.trigger(document.body, "changed");
  } else if (box.value) {
    problem.append(`“${line.get("text")}” ${reason(html)} `);
  } else {
    show(line.get("text"));
    problem.append(`${reason(html)} `);
  }
}
