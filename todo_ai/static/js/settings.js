import { holding } from "./live.js";

// A refresh would find the account closed, and leave the page before the answer has come.
document.querySelector("#erasure")?.addEventListener("submit", ({ submitter }) => {
  holding(new Promise(() => {}));
  if (submitter) submitter.disabled = true;
});

// A control that saves itself goes back to what is stored when the server refuses.
document.body.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!target.matches("[data-saves-itself]")) return;
  if (!detail.successful) target.reset();
  for (const box of target.querySelectorAll("[type=checkbox]")) box.defaultChecked = box.checked;
});

// A secret that is shown once is selected, and gets a button where the browser allows copying.
document.body.addEventListener("htmx:afterSwap", ({ target }) => {
  const field = target.matches("[data-copy]") && target.querySelector("input");
  if (!field) return;
  field.select();
  if (!navigator.clipboard) return;
  const button = Object.assign(document.createElement("button"), { textContent: target.dataset.copy });
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(field.value);
    button.textContent = target.dataset.copied;
  });
  target.append(button);
});

const offer = document.querySelector("#device-zone");
if (offer) {
  const zones = offer.form.elements.timezone;
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  offer.hidden = zones.value === here || ![...zones.options].some(({ value }) => value === here);
  offer.addEventListener("click", () => {
    zones.value = here;
    offer.hidden = true;
    offer.form.requestSubmit();
  });
}
