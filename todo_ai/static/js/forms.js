// A form that fails keeps what was typed and says why. One that works is ready for the next.
import { announce, reason } from "./requests.js";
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

// A live update or a closed panel can take a button away before its answer comes.
// htmx would then lose the message and its Undo.
document.body.addEventListener("htmx:beforeRequest", ({ target }) => {
  target.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr } = event.detail;
    const isToast = xhr.status >= 400 || xhr.getResponseHeader("HX-Retarget") === "#toast";
    if (target.isConnected || !isToast) return;
    event.preventDefault();
    if (xhr.status < 400) announce(xhr.responseText);
    else showFailure(reason(xhr.responseText));
  }, { once: true });
});
