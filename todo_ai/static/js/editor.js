// Opens the editor over the list, and closes it once its work is saved.
const editor = document.querySelector("#editor");

editor.addEventListener("htmx:afterSwap", () => editor.open || editor.showModal());

editor.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) editor.close();
});

editor.addEventListener("click", (event) => {
  if (!event.target.closest("[data-closes]")) return;
  event.preventDefault();
  editor.close();
});

// On a page of its own the form holds old values once it has been saved.
document.querySelector("main > .editor")?.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) location.assign("/");
});
