// The message at the foot of the page, and the keys that go with it.
const SHOWN_MS = 7_000;
const toast = document.querySelector("#toast");
let timer;

export function showFailure(text) {
  const box = Object.assign(document.createElement("div"), { className: "toast failed", textContent: text });
  toast.replaceChildren(box);
}

new MutationObserver(() => {
  clearTimeout(timer);
  if (toast.firstChild) timer = setTimeout(() => toast.replaceChildren(), SHOWN_MS);
}).observe(toast, { childList: true });

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select, dialog");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "z") document.querySelector("#undo")?.click();
  if (event.key === "q") {
    event.preventDefault();
    document.querySelector("#capture")?.focus();
  }
});
