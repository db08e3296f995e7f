// A form that fails keeps what was typed and says why. One that works is ready for the next.
import { showFailure } from "./toast.js";

export function reason(html) {
  const answer = new DOMParser().parseFromString(html, "text/html");
  return answer.querySelector(".toast")?.textContent.trim() ?? document.body.dataset.offline;
}

document.body.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.closest("#refresher, .capture") || !target.isConnected) return;
  const problem = target.querySelector(".problem");
  if (problem) problem.textContent = detail.successful ? "" : reason(detail.xhr.responseText);
  else if (!detail.successful) showFailure(reason(detail.xhr.responseText));
  if (detail.successful && target.matches("[data-clears]")) {
    target.reset();
    target.nextElementSibling?.querySelector(".secret input")?.select();
  }
});

// Enter that picks a word in an input method must not also submit.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});
