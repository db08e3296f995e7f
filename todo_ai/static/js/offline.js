// The page that stands in for any other while the server cannot be reached.
import "./ime.js";
import * as outbox from "./outbox.js";

const RETRY_MS = 2_000;
const form = document.querySelector(".capture");
const owner = outbox.owner();

form.hidden = !owner;
form.elements.text.focus();
outbox.show(owner);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  outbox.put(owner, new FormData(form));
  form.reset();
});

addEventListener("storage", () => outbox.owner() === owner || location.reload());

setInterval(async () => {
  const answer = await fetch("/healthz").catch(() => null);
  if (!answer?.ok || form.elements.text.value) return;
  if (location.pathname === "/offline/") location.replace("/");
  else location.reload();
}, RETRY_MS);
