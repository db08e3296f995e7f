// The message at the foot of the page, and the changes that can still be taken back.
import { post } from "./requests.js";

const SHOWN_MS = 7_000;
const toast = document.querySelector("#toast");
const undoable = [];
let timer;

export function showFailure(text) {
  const box = Object.assign(document.createElement("div"), { className: "toast failed", textContent: text });
  toast.replaceChildren(box);
}

/** Each call goes one change further back. */
export async function undo() {
  const url = undoable.pop();
  if (!url) return;
  toast.replaceChildren();
  const answer = await post(url);
  if (!answer.ok) showFailure(answer.reason);
  if (!answer.status) undoable.push(url);
}

function hideLater() {
  clearTimeout(timer);
  timer = setTimeout(() => (toast.matches(":hover, :focus-within") ? hideLater() : toast.replaceChildren()), SHOWN_MS);
}

new MutationObserver(() => {
  const url = toast.querySelector("#undo")?.dataset.undoes;
  if (url && url !== undoable.at(-1)) undoable.push(url);
  if (toast.firstChild) hideLater();
}).observe(toast, { childList: true });

toast.addEventListener("click", ({ target }) => target.closest("#undo") && undo());
