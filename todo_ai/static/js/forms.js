// A form that fails keeps what was typed and says why. One that works is ready for the next.
import { showFailure } from "./toast.js";

const sent = new WeakMap();

function reason(xhr) {
  const answer = new DOMParser().parseFromString(xhr.responseText, "text/html");
  return answer.querySelector(".toast")?.textContent.trim() ?? document.body.dataset.offline;
}

document.body.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target.matches("form[data-clears]")) sent.set(target, new FormData(target));
});

document.body.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.closest("#refresher, #capture, #chips") || !target.isConnected) return;
  const problem = target.querySelector(".problem");
  if (problem) problem.textContent = detail.successful ? "" : reason(detail.xhr);
  else if (!detail.successful) showFailure(reason(detail.xhr));
  if (detail.successful && sent.has(target)) clear(target);
});

function clear(form) {
  const first = form.querySelector("input:not([type=hidden])");
  const before = sent.get(form).get(first.name);
  // A quick typist has already begun the next one.
  const typedSince = first.value.startsWith(before) ? first.value.slice(before.length) : first.value;
  form.reset();
  first.value = typedSince;
  form.querySelector("#chips")?.replaceChildren();
  // Also overtakes an answer about the old text that is still on its way.
  first.dispatchEvent(new Event("cleared"));
  const secret = form.nextElementSibling?.querySelector(".secret input");
  (secret ?? first).focus();
  secret?.select();
}

document.querySelector("#chips")?.addEventListener("click", () => document.querySelector("#capture").focus());

// Enter that picks a word in an input method must not also submit.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});
