// Choosing a file previews it. The form keeps the file, and sends it again to import it.
const form = document.querySelector("#import");
const outcome = form.querySelector("#outcome");

form.addEventListener("change", () => {
  const [file] = form.elements.file.files;
  const tooLarge = file?.size > Number(form.dataset.mostBytes);
  htmx.trigger(form, "htmx:abort");
  outcome.replaceChildren();
  form.querySelector(".problem").textContent = tooLarge ? form.dataset.tooLarge : "";
  if (file && !tooLarge) form.requestSubmit();
});

form.addEventListener("htmx:beforeSend", () => outcome.replaceChildren());

// Emptied, so that choosing the same file after mending it counts as a change.
form.addEventListener("click", ({ target }) => {
  if (target !== form.elements.file) return;
  target.value = "";
  outcome.replaceChildren();
});
