// A form that fails keeps what was typed and says why. One that works is ready for the next.
import { reason } from "./requests.js";
import { showFailure } from "./toast.js";

document.body.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.closest(".capture") || !target.isConnected) return;
  const problem = target.querySelector(".problem");
  if (problem) problem.textContent = detail.successful ? "" : reason(detail.xhr.responseText);
  else if (!detail.successful && !target.matches("input")) showFailure(reason(detail.xhr.responseText));
  if (detail.successful && target.matches("[data-clears]")) {
    target.reset();
    target.nextElementSibling?.querySelector(".secret input")?.select();
  }
});
